// Draws the map. Hexes are flat-topped, of radius 1, with odd columns half a hex higher.
// Each kind of mark is one path, and only what is near the window is drawn.
const HEIGHT = Math.sqrt(3);
const UNKNOWN = 0, VISITED = 2, SIGHTS = 3;
const OUTLINE = `m1 0l-.5 ${HEIGHT / 2}h-1l-.5-${HEIGHT / 2}l.5-${HEIGHT / 2}h1z`;
const DISC = "m.42 0a.42 .42 0 1 0-.84 0a.42 .42 0 1 0 .84 0z";
// The flag stands where the hex's number would be, clear of the landmark and of the name below it.
const FLAG = "m-.05-.4v-.74l.66 .22l-.56 .24v.28z";
const NAME_LENGTH = 16, TALLY_RADIUS = 0.86;
const TREE = "l.2-.46l.2 .46h-.16v.1h-.08v-.1z";

const SYMBOLS = {
  plains: "m-.44 .24l-.05-.18m.15 .18v-.25m.1 .25l.05-.18m.42-.1l-.05-.18m.15 .18v-.25m.1 .25l.05-.18",
  forest: `m-.2-.02${TREE}m-.34 .3${TREE}m.68 0${TREE}`,
  hills: "m-.08 .08q.32-.66 .64 0zm-.48 .2q.36-.76 .72 0z",
  mountains: "m0 .26l.28-.56l.3 .56zm-.58 .06l.42-.78l.42 .78z",
  swamp: "m-.45 .2h.9m-.45 0v-.4m0 .4l-.2-.3m.2 .3l.2-.3m-.45 .44h.5",
  desert: "m-.45 .1q.25-.22 .5 0m-.1 .18q.25-.22 .5 0m-.22-.5h.02",
  water: "m-.45-.1q.15-.16 .3 0t.3 0t.3 0m-.9 .28q.15-.16 .3 0t.3 0t.3 0",
};
const LANDMARKS = {
  village: "m-.2 .22v-.24h-.08l.28-.26l.28 .26h-.08v.24h-.14v-.16h-.12v.16z",
  town: "m-.3 .2v-.2l.1-.12l.1 .12v-.12l.1-.2l.1 .2v.14l.1-.12l.1 .12v.18z",
  castle: "m-.27 .22v-.44h.12v.1h.09v-.1h.12v.1h.09v-.1h.12v.44h-.2v-.18h-.14v.18z",
  tower: "m-.14 .28l.03-.36l-.07-.06v-.14h.08v.06h.06v-.06h.08v.06h.06v-.06h.08v.14l-.07 .06l.03 .36z",
  temple: "m-.28-.1l.28-.2l.28 .2zm.05 .04h.09v.24h.095v-.24h.09v.24h.095v-.24h.09v.31h-.46z",
  ruins: "m-.27 .22v-.4l.12 .06v.24h.08v-.16l.12-.06v.22h.09v-.34l.13-.04v.48z",
  cave: "m-.3 .2q.04-.48 .3-.48t.3 .48h-.18q0-.26-.12-.26t-.12 .26z",
  mine: "m-.26 .2l.34-.36q-.14-.08-.3-.06q.2-.12 .36-.02l.1 .1q.1 .16-.02 .36q.02-.16-.06-.3l-.36 .34z",
  camp: "m-.3 .2l.3-.48l.3 .48h-.2l-.1-.24l-.1 .24z",
  bridge: "m-.31 .16v-.22q.31-.16 .62 0v.22h-.13q-.18-.32-.36 0z",
  other: "m0-.26l.22 .26l-.22 .26l-.22-.26z",
};

// A game that is not fantasy has a surveyor's signs in place of trees and towers.
const SURVEY_SYMBOLS = {
  plains: "m-.3 .1h.01m.29-.2h.01m.29 .2h.01m-.31 .2h.01",
  forest: "m-.34 .16a.13 .13 0 1 0 .01 0zm.34-.38a.13 .13 0 1 0 .01 0zm.34 .38a.13 .13 0 1 0 .01 0z",
  hills: "m-.5 .08a.5 .3 0 1 0 0-.01zm.24 0a.26 .14 0 1 0 0-.01z",
  mountains: "m-.5 .36l.5-.76l.5 .76zm.28-.15l.22-.34l.22 .34z",
  swamp: "m-.45-.08h.35m.2 0h.35m-.7 .18h.5m-.7 .18h.35m.2 0h.35",
  desert: "m-.4 .25l.25-.35m.02 .35l.25-.35m.02 .35l.25-.35",
  water: "m-.45-.1h.9m-.75 .18h.6m-.45 .18h.3",
};
const SURVEY_LANDMARKS = {
  village: "m-.28 .18a.19 .24 0 0 1 .38 0zm.4 0a.09 .13 0 0 1 .18 0z",
  town: "m-.26 .22v-.3h.14v.3zm.18 0v-.5h.16v.5zm.2 0v-.38h.14v.38z",
  castle: "m0-.28l.25 .1v.2q0 .18-.25 .28q-.25-.1-.25-.28v-.2z",
  tower: "m-.14 .28l.11-.36l-.17-.17l.04-.04l.16 .15l.16-.15l.04 .04l-.17 .17l.11 .36z",
  temple: "m0-.3l.07 .23l.23 .07l-.23 .07l-.07 .23l-.07-.23l-.23-.07l.23-.07z",
  ruins: "m-.26 .22v-.42l.16 .14v.28zm.22 0v-.16h.1v.16zm.15 0v-.24l.15-.12v.36z",
  cave: "m-.28 .2v-.26l.14-.18h.28l.14 .18v.26h-.15v-.2l-.06-.08h-.14l-.06 .08v.2z",
  mine: "m-.24-.22h.48v.1h-.48zm.08 .14h.32l-.16 .38z",
  camp: "m-.28 .14v-.16l.1-.12h.36l.1 .12v.16zm.08 .02h.08v.08h-.08zm.32 0h.08v.08h-.08z",
  bridge: "m-.3-.08h.6v.1h-.1v.2h-.08v-.2h-.24v.2h-.08v-.2h-.1z",
  other: LANDMARKS.other,
};
const ARTS = { fantasy: { symbols: SYMBOLS, landmarks: LANDMARKS }, survey: { symbols: SURVEY_SYMBOLS, landmarks: SURVEY_LANDMARKS } };

const isOdd = (col) => Math.abs(col) % 2;
const centre = ([col, row]) => [1.5 * col, HEIGHT * (row - isOdd(col) / 2)];

function neighbour([col, row], side) {
  const upper = row - isOdd(col);
  return [[col, row - 1], [col + 1, upper], [col + 1, upper + 1], [col, row + 1], [col - 1, upper + 1], [col - 1, upper]][side];
}

function label(spot) {
  const digits = spot.map((n) => (n < 0 ? "-" : "") + String(Math.abs(n)).padStart(2, "0"));
  return digits.join(spot.some((n) => Math.abs(n) > 99) ? "." : "");
}

function element(name, attributes, text) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  if (text) node.textContent = text;
  return node;
}

async function loadImage(image, address) {
  if (image.address === address) return;
  image.address = address;
  // A picture that fails leaves the hexes under it in sight, and is asked for again at the next drawing.
  image.onerror = () => {
    image.removeAttribute("href");
    image.address = null;
  };
  const url = await pictureUrl(address);
  if (url && image.address === address) image.setAttribute("href", url);
}

// One line, which stays clear of the hex below. Choosing the hex shows its whole name.
function caption(name, x, y) {
  const letters = [...name];
  return element("text", { x, y, class: "name" }, letters.length > NAME_LENGTH ? `${letters.slice(0, NAME_LENGTH - 1).join("")}…` : name);
}

// The cards drawn in a hex go round its edge, one stroke each, and close the ring when it is secured.
function tally(x, y, cards, needed) {
  const corner = (n) => [Math.cos(((n - 2) * Math.PI) / 3), Math.sin(((n - 2) * Math.PI) / 3)];
  const along = (sides) => {
    const side = Math.floor(sides), [from, to] = [corner(side), corner(side + 1)];
    return [x, y].map((at, axis) => at + TALLY_RADIUS * (from[axis] + (to[axis] - from[axis]) * (sides - side)));
  };
  const gap = cards < needed ? 0.14 : 0;
  return Array.from({ length: Math.min(cards, needed) }, (_, n) => {
    const start = (6 * n) / needed + gap, end = (6 * (n + 1)) / needed - gap;
    return `M${[start, ...[1, 2, 3, 4, 5].filter((side) => side > start && side < end), end].map(along).join("L")}`;
  }).join("");
}

// A river or road bends inside each hex, and crosses each side at its middle.
function curve(spots) {
  const points = spots.map(centre);
  const halfway = (n) => points[n].map((at, axis) => (at + (points[n + 1] ?? points[n])[axis]) / 2);
  return points.map((point, n) => (n ? `Q${point} ${halfway(n)}` : `M${point}L${halfway(n)}`)).join("");
}

class Land {
  constructor({ grounds, runs, marks, ways, cardsToSecure, tiles }, art) {
    Object.assign(this, { cardsToSecure, tiles }, ARTS[art]);
    this.hexes = new Map();
    this.bounds = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [col, first, letters] of runs) {
      [...letters].forEach((letter, n) => {
        const code = letter.charCodeAt(0) - "0".charCodeAt(0), spot = [col, first + n];
        const terrain = grounds[Math.floor(code / SIGHTS)] ?? "custom";
        this.hexes.set(`${spot}`, { spot, terrain, sight: code % SIGHTS, cards: 0 });
      });
      const [x, y] = centre([col, first]), [left, top, right, bottom] = this.bounds;
      this.bounds = [Math.min(left, x - 1), Math.min(top, y - 1), Math.max(right, x + 1), Math.max(bottom, y + HEIGHT * letters.length - 0.7)];
    }
    this.showsTheUnknown = [...this.hexes.values()].some(({ terrain, sight }) => terrain && sight === UNKNOWN);
    const [col, first, letters] = runs[Math.floor(runs.length / 2)] ?? [1, 1, ""];
    this.middle = [col, first + Math.floor(letters.length / 2)];
    for (const [col, row, landmark, name, cards] of marks) Object.assign(this.hexes.get(`${col},${row}`), { landmark, name, cards });
    this.ways = ways.map(([kind, name, start, sides]) => {
      const spots = [start];
      for (const side of sides) spots.push(neighbour(spots.at(-1), side));
      return { kind, name, spots };
    });
  }

  // The squares of the GM's picture that are near the window.
  tilesIn([left, top, right, bottom], address) {
    const near = this.tiles.filter(([, x, y, side]) => x < right && x + side > left && y < bottom && y + side > top);
    return near.map(([name, x, y, side]) => ({ address: address.replace("TILE", name), box: { x, y, width: side, height: side } }));
  }

  // What lies under the picture, and what lies over it. A path's class starts with its layer.
  // When zoomed out, draw only colours, rivers and roads.
  draw([left, top, right, bottom], isClose, party) {
    const paths = new Map(), texts = [];
    const add = (kind, d) => paths.set(kind, (paths.get(kind) ?? "") + d);
    const isInside = ([x, y]) => x >= left && x <= right && y >= top && y <= bottom;
    for (const { spot, terrain, sight, landmark, name, cards } of this.hexes.values()) {
      const [x, y] = centre(spot), at = `M${x} ${y}`;
      if (!isInside([x, y])) continue;
      add(terrain ? `0 hex ${terrain}` : "4 fog", at + OUTLINE);
      if (terrain && this.tiles.length) add("2 grid", at + OUTLINE);
      if (terrain && sight !== VISITED) add(sight === UNKNOWN ? "6 unknown" : "6 seen", at + OUTLINE);
      if (landmark) add("5 disc", at + DISC);
      if (!isClose) continue;
      if (landmark) add("5 landmark", at + this.landmarks[Object.hasOwn(LANDMARKS, landmark) ? landmark : "other"]);
      else if (terrain in SYMBOLS) add(`1 symbol of-${terrain}`, at + this.symbols[terrain]);
      // The tally starts along the top edge, where it would strike the number out.
      if (terrain && `${spot}` !== `${party}`) texts.push(element("text", { x, y: y - (cards ? 0.48 : 0.58), class: "label" }, label(spot)));
      if (name) texts.push(caption(name, x, y + 0.74));
      if (cards) add("7 tally", tally(x, y, cards, this.cardsToSecure));
    }
    for (const { kind, name, spots } of this.ways) {
      const shown = spots.filter((spot) => this.hexes.get(`${spot}`)?.terrain).map(centre).filter(isInside);
      if (!shown.length) continue;
      add(kind === "river" ? "2 river" : `3 ${kind}`, curve(spots));
      const [x, y] = shown[Math.floor(shown.length / 2)];
      if (name && isClose) texts.push(element("text", { x, y: y - 0.2, class: "name of-way" }, name));
    }
    const layers = (isWanted) => [...paths.keys()].filter(isWanted).sort().map((kind) => element("path", { class: kind.slice(2), d: paths.get(kind) }));
    return { under: layers((kind) => kind < "2"), over: [...layers((kind) => kind >= "2"), ...texts] };
  }
}

