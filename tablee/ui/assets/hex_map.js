// Flat-topped hexes of radius 1, odd columns half a hex higher. Each kind of mark is one path,
// and a tap is located by arithmetic, so that the size of the map hardly matters.
const HEIGHT = Math.sqrt(3);
const UNKNOWN = 0, VISITED = 2;
const USUAL_WIDTH = 14, LEAST_WIDTH = 5, TAP_SLOP = 8;

const SYMBOLS = {
  plains: "m-.42 .2v-.17m.12 .17v-.24m.5 .06v-.24m.12 .24v-.17",
  forest: "m-.45 .2l.22-.48l.22 .48zm.22 0v.14m.26-.24l.22-.48l.22 .48zm.22 0v.14",
  hills: "m-.55 .2q.27-.55 .55 0m-.1-.13q.3-.58 .62 .08",
  mountains: "m-.55 .28l.38-.68l.38 .68m-.14-.26l.2-.3l.3 .56",
  swamp: "m-.45 .2h.9m-.45 0v-.4m0 .4l-.2-.3m.2 .3l.2-.3m-.45 .44h.5",
  desert: "m-.45 .1q.25-.22 .5 0m-.1 .18q.25-.22 .5 0m-.22-.5h.02",
  water: "m-.45-.1q.15-.16 .3 0t.3 0t.3 0m-.9 .28q.15-.16 .3 0t.3 0t.3 0",
};
const OUTLINE = `m1 0l-.5 ${HEIGHT / 2}h-1l-.5-${HEIGHT / 2}l.5-${HEIGHT / 2}h1z`;

const centre = (col, row) => [1.5 * col, HEIGHT * (row - (Math.abs(col) % 2) / 2)];

function element(name, attributes, text) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  if (text) node.textContent = text;
  return node;
}

class HexMap {
  constructor(parent) {
    this.frame = parent.appendChild(document.createElement("div"));
    this.frame.className = "map";
    this.svg = this.frame.appendChild(element("svg", { role: "img" }));
    this.land = this.svg.appendChild(element("g", {}));
    this.ring = this.svg.appendChild(element("path", { class: "selected" }));
    this.pawn = this.svg.appendChild(element("path", { class: "party" }));
    this.buttons = {
      closer: this.button("+", () => this.zoom(1 / 1.4)),
      farther: this.button("−", () => this.zoom(1.4)),
      centre: this.button("◎", () => this.lookAt(this.party)),
    };
    this.pointers = new Map();
    this.svg.onpointerdown = (event) => this.press(event);
    this.svg.onpointermove = (event) => this.drag(event);
    this.svg.onpointerup = (event) => this.release(event);
    this.svg.onpointercancel = (event) => this.pointers.delete(event.pointerId);
    new ResizeObserver(() => this.view && this.frameView()).observe(this.svg);
  }

  button(sign, onclick) {
    return Object.assign(this.frame.appendChild(document.createElement("button")), { textContent: sign, onclick });
  }

  show(data, onTap) {
    this.onTap = onTap;
    this.svg.setAttribute("aria-label", data.texts.title);
    for (const [name, button] of Object.entries(this.buttons)) button.ariaLabel = data.texts[name];
    const drawing = JSON.stringify(data.hexes);
    if (drawing !== this.drawing) this.draw(data);
    this.drawing = drawing;
    this.select(data.selected);
    if (data.party !== this.party) this.lookAt((this.party = data.party));
    this.pawn.setAttribute("d", `M${this.centres.get(data.party)}m-.14 .34v-.95l.62 .22l-.54 .24v.49z`);
  }

  draw({ hexes, cardsToSecure }) {
    const paths = new Map(), texts = [];
    const add = (kind, d) => paths.set(kind, (paths.get(kind) ?? "") + d);
    this.centres = new Map();
    this.labels = new Map();
    this.bounds = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [col, row, terrain, sight, cards, name, label] of hexes) {
      const [x, y] = centre(col, row), at = `M${x} ${y}`, [left, top, right, bottom] = this.bounds;
      this.bounds = [Math.min(left, x - 1), Math.min(top, y - 1), Math.max(right, x + 1), Math.max(bottom, y + 1)];
      this.centres.set(label, [x, y]);
      this.labels.set(`${col} ${row}`, label);
      add(`0 hex ${terrain in SYMBOLS ? terrain : terrain ? "custom" : "fog"}`, at + OUTLINE);
      if (terrain in SYMBOLS) add("1 symbol", at + SYMBOLS[terrain]);
      if (terrain && sight !== VISITED) add(sight === UNKNOWN ? "2 unknown" : "2 seen", at + OUTLINE);
      if (sight !== UNKNOWN) texts.push(element("text", { x, y: y - 0.56, class: "label" }, label));
      if (name) texts.push(element("text", { x, y: y + 0.52, class: "name" }, name));
      for (let n = 0; sight === VISITED && n < cardsToSecure; n++) {
        add(n < cards ? "3 pip done" : "3 pip", `M${x + (n - (cardsToSecure - 1) / 2) * 0.17} ${y + 0.7}h0`);
      }
      if (cardsToSecure && cards >= cardsToSecure) add("3 secured", at + OUTLINE);
    }
    const layers = [...paths.keys()].sort().map((kind) => element("path", { class: kind.slice(2), d: paths.get(kind) }));
    this.land.replaceChildren(...layers, ...texts);
  }

  select(label) {
    this.ring.setAttribute("d", `M${this.centres.get(label)}${OUTLINE}`);
  }

  lookAt(label) {
    const [x, y] = this.centres.get(label);
    this.view = { x, y, width: this.view?.width ?? Math.max(USUAL_WIDTH, this.svg.clientWidth / 34) };
    this.frameView();
  }

  zoom(factor) {
    const whole = Math.max(this.bounds[2] - this.bounds[0], this.bounds[3] - this.bounds[1]);
    this.view.width = Math.min(Math.max(this.view.width * factor, LEAST_WIDTH), 1.6 * whole);
    this.frameView();
  }

  frameView() {
    const { view } = this, [left, top, right, bottom] = this.bounds;
    const height = (view.width * this.svg.clientHeight) / this.svg.clientWidth || view.width;
    const within = (at, low, high, span) =>
      span >= high - low ? (low + high) / 2 : Math.min(Math.max(at, low + span / 2), high - span / 2);
    view.x = within(view.x, left, right, view.width);
    view.y = within(view.y, top, bottom, height);
    this.svg.setAttribute("viewBox", [view.x - view.width / 2, view.y - height / 2, view.width, height].join(" "));
  }

  press(event) {
    this.svg.setPointerCapture(event.pointerId);
    this.travelled = this.pointers.size ? Infinity : 0;
    this.pointers.set(event.pointerId, event);
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const scale = this.view.width / this.svg.clientWidth / this.pointers.size;
    this.pointers.set(event.pointerId, event);
    this.travelled += apart(event, last);
    this.view.x -= (event.clientX - last.clientX) * scale;
    this.view.y -= (event.clientY - last.clientY) * scale;
    this.zoom(other ? apart(last, other) / apart(event, other) || 1 : 1);
  }

  release(event) {
    if (!this.pointers.delete(event.pointerId) || this.travelled > TAP_SLOP) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    const [nearest] = [Math.floor(x / 1.5), Math.ceil(x / 1.5)]
      .map((col) => [col, Math.round(y / HEIGHT + (Math.abs(col) % 2) / 2)])
      .map((spot) => ({ spot, distance: Math.hypot(centre(...spot)[0] - x, centre(...spot)[1] - y) }))
      .sort((a, b) => a.distance - b.distance);
    const label = this.labels.get(nearest.spot.join(" "));
    if (!label) return;
    this.select(label);
    this.onTap(label);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  parentElement.hexMap ??= new HexMap(parentElement);
  parentElement.hexMap.show(data, (label) => setTriggerValue("tap", label));
}
