// Sets the parts above up once per tab, and tells them of each redraw.
function setUp() {
  const app = document.querySelector(".stApp");
  new Paper();
  const parts = [new Shortcuts(), new Search(), new Feed(), new TurnAlert()];
  const redrawn = () => parts.forEach((part) => part.redrawn(app.dataset.testScriptState === "notRunning"));
  new MutationObserver(redrawn).observe(document.body, { attributeFilter: ["data-test-script-state"], childList: true, subtree: true });
  redrawn();
  return true;
}

export default function () {
  window.tableePlay ??= setUp();
}
