export default function ({ data, setTriggerValue }) {
  if (window.tableeSaved !== data.id) {
    window.tableeSaved = data.id;
    const bytes = Uint8Array.from(atob(data.base64), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: data.name }).click();
  }
  setTriggerValue("saved", data.id);
}
