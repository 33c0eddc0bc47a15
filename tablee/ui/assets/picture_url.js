// A URL that this page can load, from the address that the server gave. It is "" for a refused picture.
function pictureUrl(address) {
  if (!address.startsWith("data:")) return Promise.resolve(address);
  const name = address.split("#")[1];
  const pictures = (window.tableePictures ??= { urls: new Map(), waiting: new Map() });
  if (!pictures.urls.has(name)) {
    pictures.urls.set(name, new Promise((resolve) => pictures.waiting.set(name, resolve)));
    pictures.ask?.();
  }
  return pictures.urls.get(name);
}
