// Where cookies are filtered, asks for pictures by the page's connection, and keeps them in the browser's cache.
const RETRY_MS = 10000;
const pictures = (window.tableePictures ??= { urls: new Map(), waiting: new Map() });
// A browser that refuses storage keeps pictures until the tab is reloaded.
const cache = (async () => caches.open("tablee-pictures"))().catch(() => null);

function deliver(name, blob) {
  pictures.waiting.get(name)?.(blob.size ? URL.createObjectURL(blob) : "");
  pictures.waiting.delete(name);
  // It may be shown to this seat later.
  if (!blob.size) pictures.urls.delete(name);
}

async function request() {
  for (const name of [...pictures.waiting.keys()]) {
    const kept = await (await cache)?.match(name);
    if (kept) deliver(name, await kept.blob());
  }
  if (!pictures.waiting.size) return;
  pictures.trigger("wanted", [...pictures.waiting.keys()]);
  // A request is lost if the connection drops.
  requestIn(RETRY_MS);
}

function requestIn(delay) {
  clearTimeout(pictures.timer);
  pictures.timer = setTimeout(request, delay);
}

function fillImages() {
  for (const image of document.querySelectorAll('img[src^="data:image/gif"][src*="#"]')) {
    const address = image.getAttribute("src");
    if (image.tableeAddress === address) continue;
    image.tableeAddress = address;
    pictureUrl(address).then((url) => {
      // A refused picture fails to load, as it would with cookies.
      if (image.getAttribute("src") === address) Object.assign(image, { src: url || "data:,", tableeAddress: "" });
    });
  }
}

export default function ({ data, setTriggerValue }) {
  pictures.trigger = setTriggerValue;
  const answered = Object.entries(data ?? {}).filter(([name]) => pictures.waiting.has(name));
  for (const [name, base64] of answered) {
    const blob = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type: "image/webp" });
    deliver(name, blob);
    if (blob.size) cache.then((opened) => opened?.put(name, new Response(blob))).catch(() => {});
  }
  if (!pictures.ask) {
    pictures.ask = () => requestIn(30);
    new MutationObserver(fillImages).observe(document.body, { childList: true, subtree: true, attributeFilter: ["src"] });
    fillImages();
    pictures.ask();
  }
  if (answered.length) pictures.ask();
}
