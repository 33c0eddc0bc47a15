// The whole of a map as a still drawing, for paper and for a picture file. It is appended to hex_art.js.
const LONGEST_SIDE = 4096, HEX_RADIUS_PX = 90, BORDER = 0.3;
const PAPER = "svg { --st-text-color: #2b2520; --st-border-color: #d9cebb; --st-secondary-background-color: #fffdf9; --st-font: sans-serif; }";

// A player's drawing stops one hex beyond what the party has seen.
function frameOf(land, pictureExtent) {
  const known = [...land.hexes.values()].filter(({ terrain }) => terrain);
  const drawn = known.flatMap(({ spot }) => [spot, ...[0, 1, 2, 3, 4, 5].map((side) => neighbour(spot, side))]).filter((spot) => land.hexes.has(`${spot}`));
  const boxes = drawn.map(centre).map(([x, y]) => [x - 1, y - HEIGHT / 2, x + 1, y + HEIGHT / 2]);
  if (pictureExtent) boxes.push(pictureExtent);
  if (!boxes.length) return land.bounds;
  const union = boxes.reduce((all, box) => all.map((edge, n) => (n < 2 ? Math.min : Math.max)(edge, box[n])));
  return union.map((edge, n) => edge + (n < 2 ? -BORDER : BORDER));
}

function drawing(data) {
  const land = new Land(JSON.parse(data.land), data.art), frame = frameOf(land, data.extent), [left, top, right, bottom] = frame;
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  const svg = element("svg", { viewBox: Object.values(box).join(" "), role: "img", "aria-label": data.title, "data-art": data.art });
  svg.classList.toggle("pictured", land.tiles.length > 0);
  const tiles = land.tilesIn(frame, data.tileAddress), images = tiles.map((tile) => element("image", tile.box));
  svg.loading = Promise.all(tiles.map(({ address }, n) => loadImage(images[n], address)));
  const { under, over } = land.draw(frame, true, data.party);
  const party = data.party ? [["footsteps", curve([...data.trail, data.party])], ["party", `M${centre(data.party)}${FLAG}`]] : [];
  svg.append(
    element("style", {}, PAPER + data.styles),
    element("rect", { ...box, class: "sheet" }),
    ...under,
    ...images,
    ...over,
    ...party.map(([name, d]) => element("path", { class: name, d })),
  );
  return svg;
}

function asDataAddress(blob) {
  return new Promise((resolve) => Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result) }).readAsDataURL(blob));
}

// An SVG that is drawn as an image can fetch nothing, so its tiles go inside it.
async function asPicture(shown) {
  await shown.loading;
  const svg = shown.cloneNode(true), { width, height } = shown.viewBox.baseVal;
  await Promise.all([...svg.querySelectorAll("image")].map(async (image) => {
    const response = image.hasAttribute("href") && (await fetch(image.getAttribute("href")));
    if (!response.ok) throw new Error("A tile is missing.");
    image.setAttribute("href", await asDataAddress(await response.blob()));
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
  const frame = (parentElement.frame ??= parentElement.appendChild(document.createElement("div"))), shown = JSON.stringify(data);
  if (shown === frame.shown) return;
  frame.shown = shown;
  const svg = drawing(data);
  frame.replaceChildren(svg, ...(data.saving ? saveButton(svg, data.saving) : []));
}
