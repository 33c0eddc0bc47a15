// Shows the whole of a map, and saves it as a picture file. It follows hex_drawing.js.
const LONGEST_SIDE = 4096, HEX_RADIUS_PX = 90;

function asDataAddress(blob) {
  return new Promise((resolve) => Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result) }).readAsDataURL(blob));
}

// An SVG that is drawn as an image can fetch nothing, so its tiles go inside it. It lacks those that the screen lacks.
async function asPicture(shown) {
  await shown.loading;
  const svg = shown.cloneNode(true), { width, height } = shown.viewBox.baseVal;
  await Promise.all([...svg.querySelectorAll("image")].map(async (image) => {
    const response = image.hasAttribute("href") && (await fetch(image.getAttribute("href")));
    if (response.ok) image.setAttribute("href", await asDataAddress(await response.blob()));
    else image.remove();
  }));
  const scale = Math.min(HEX_RADIUS_PX, LONGEST_SIDE / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.round(width * scale), height: Math.round(height * scale) });
  for (const side of ["width", "height"]) svg.setAttribute(side, canvas[side]);
  const image = Object.assign(new Image(), { src: await asDataAddress(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" })) });
  await image.decode();
  canvas.getContext("2d").drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

function saveButton(svg, { label, file, failure }) {
  const button = Object.assign(document.createElement("button"), { textContent: label });
  const problem = Object.assign(document.createElement("p"), { role: "alert" });
  button.onclick = async () => {
    button.disabled = true;
    problem.textContent = "";
    try {
      const href = URL.createObjectURL(await asPicture(svg));
      Object.assign(document.createElement("a"), { href, download: file }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch {
      problem.textContent = failure;
    }
    button.disabled = false;
  };
  return [button, problem];
}

export default function ({ data, parentElement }) {
  offerForPrint(parentElement, "whole", data);
  const frame = (parentElement.frame ??= parentElement.appendChild(document.createElement("div"))), shown = JSON.stringify(data);
  if (shown === frame.shown) return;
  frame.shown = shown;
  const svg = drawing(data);
  frame.replaceChildren(svg, ...saveButton(svg, data.saving));
}
