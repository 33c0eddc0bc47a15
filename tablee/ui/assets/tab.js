// Where cookies do not get through, the tab's own storage keeps the first token that it was offered.
const NAME = "tablee_tab";

export default function ({ data: offer, setStateValue }) {
  if (!offer) return;
  try {
    window.tableeTab ??= sessionStorage[NAME] ??= offer;
  } catch {
    // A browser that refuses cookies refuses storage too: the seat then lasts until a reload.
    window.tableeTab ??= offer;
  }
  setStateValue("kept", window.tableeTab);
}
