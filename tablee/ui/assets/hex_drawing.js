// The whole of a map as a still drawing, for paper and for a picture file. It follows hex_art.js.
const BORDER = 0.3;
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
  const svg = element("svg", { viewBox: Object.values(box).join(" "), role: "img", "aria-label": data.name, "data-art": data.art });
  svg.classList.toggle("pictured", land.tiles.length > 0);
  const tiles = land.tilesIn(frame, data.tileAddress), images = tiles.map((tile) => element("image", tile.box));
  svg.loading = Promise.all(tiles.map(({ address }, n) => loadImage(images[n], address)));
  const { under, over } = land.draw(frame, true, data.party);
  const party = data.party ? [["footsteps", curve([...data.trail, data.party])], ["party", `M${centre(data.party)}${FLAG}`]] : [];
  svg.append(
    element("style", {}, PAPER + ART_STYLES),
    element("rect", { ...box, class: "sheet" }),
    ...under,
    ...images,
    ...over,
    ...party.map(([name, d]) => element("path", { class: name, d })),
  );
  return svg;
}

// paper.js looks for this, and prefers a "whole" map to a "live" one.
function offerForPrint({ host }, kind, data) {
  host.dataset.map = kind;
  host.wholeMap = () => drawing(data);
}
