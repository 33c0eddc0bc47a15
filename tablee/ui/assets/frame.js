// What the frame needs that a style sheet cannot do. It is set up once a tab.
function setUp() {
  const app = document.querySelector(".stApp");
  const keyboard = new Keyboard();
  // The Roll button, and whatever has the focus, are kept clear of the dock.
  const dockSize = new ResizeObserver(([{ target }]) =>
    app.querySelector(".stMain").style.setProperty("--dock", `${target.offsetHeight}px`),
  );

  function redrawn() {
    if (app.dataset.testScriptState !== "notRunning") return;
    app.querySelectorAll(".st-key-dock").forEach((dock) => dockSize.observe(dock));
    keyboard.restore();
  }

  // Streamlit's dialog is in English, and covers a sheet that could still be read. The top bar says it instead.
  function closeConnectionDialog() {
    if (app.dataset.testConnectionState === "CONNECTED") return;
    document.querySelector('[role="dialog"] [aria-label="Close"]')?.click();
  }

  new MutationObserver(redrawn).observe(app, { attributeFilter: ["data-test-script-state"], childList: true, subtree: true });
  new MutationObserver(closeConnectionDialog).observe(document.body, { childList: true });
  redrawn();
  return true;
}

export default function () {
  window.tableeFrame ??= setUp();
}
