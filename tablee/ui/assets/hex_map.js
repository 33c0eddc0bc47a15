// Touch, mouse and keyboard input for the map. It follows hex_drawing.js in one module.
const USUAL_WIDTH = 13, LEAST_WIDTH = 5, CLOSE_HEX_PX = 9, TAP_SLOP = 8, STROKE_STEP_PX = 6;
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

class HexMap {
  constructor(parent) {
    this.frame = Object.assign(parent.appendChild(document.createElement("div")), { className: "map" });
    this.frame.appendChild(document.createElement("style")).textContent = ART_STYLES;
    this.svg = this.frame.appendChild(element("svg", { role: "application", tabindex: 0 }));
    for (const layer of ["under", "picture", "over"]) this[layer] = this.svg.appendChild(element("g", { class: layer, "aria-hidden": true }));
    this.tiles = new Map();
    const overlays = ["footsteps", "proposed", "route", "stroke", "selected", "party"];
    this.overlays = Object.fromEntries(overlays.map((name) => [name, this.svg.appendChild(element("path", { class: name }))]));
    this.buttons = {
      closer: this.button("+", () => this.zoom(1 / 1.4)),
      farther: this.button("−", () => this.zoom(1.4)),
      centre: this.button("◎", () => this.lookAt(this.home)),
    };
    this.legend = Object.assign(this.frame.appendChild(document.createElement("ul")), { className: "legend" });
    this.pointers = new Map();
    this.svg.onpointerdown = (event) => this.press(event);
    this.svg.onpointermove = (event) => this.drag(event);
    this.svg.onpointerup = (event) => this.release(event);
    this.svg.onpointercancel = (event) => this.pointers.delete(event.pointerId);
    this.svg.onkeydown = (event) => this.key(event);
    this.svg.onwheel = (event) => this.wheel(event);
    new ResizeObserver(() => this.view && this.frameView()).observe(this.svg);
  }

  button(sign, onclick) {
    return Object.assign(this.frame.appendChild(document.createElement("button")), { textContent: sign, onclick });
  }

  show(data, send) {
    const last = this.data ?? {}, moved = (name) => `${data[name]}` !== `${last[name]}`;
    Object.assign(this, { data, send });
    this.svg.ariaLabel = data.texts.title;
    for (const [name, button] of Object.entries(this.buttons)) button.ariaLabel = data.texts[name];
    if (moved("land")) {
      this.land = new Land(JSON.parse(data.land), data.art);
      this.drawn = null;
    }
    if (moved("party") || moved("tileAddress")) this.drawn = null;
    this.frame.dataset.art = data.art;
    this.frame.classList.toggle("pictured", this.land.tiles.length > 0);
    this.frame.classList.toggle("unveiled", this.land.showsTheUnknown);
    const entry = ([kind, textContent]) => Object.assign(document.createElement("li"), { className: `is-${kind}`, textContent });
    this.legend.replaceChildren(...Object.entries(data.legend).map(entry));
    this.frame.classList.toggle("painting", data.painting);
    this.home = data.party ?? this.land.middle;
    this.mark("party", data.party ? `M${centre(data.party)}${FLAG}` : "");
    this.mark("footsteps", data.party ? curve([...data.trail, data.party]) : "");
    this.mark("route", data.route.length && `${data.route}` !== `${data.proposed}` ? curve([data.party, ...data.route]) : "");
    const goal = data.proposed.at(-1);
    this.mark("proposed", goal ? `${curve([data.party, ...data.proposed])}M${centre(goal)}${DISC}` : "");
    if (!this.stroke) this.mark("stroke", "");
    if (moved("selected")) this.select(data.selected);
    if (moved("map")) this.view = null;
    if (moved("map") || moved("party")) this.lookAt(this.home);
    else if (!this.drawn || moved("painting")) this.frameView();
    // The forms that make a new map and fit its picture are far below it.
    if (last.land && (moved("map") || (moved("extent") && data.extent))) this.frame.scrollIntoView({ block: "nearest" });
    if (moved("proposed") && goal) this.bringIntoView(goal);
    if (moved("selected") && data.selected && !moved("party")) this.bringIntoView(data.selected);
  }

  mark(name, d) {
    if (this.overlays[name].getAttribute("d") !== d) this.overlays[name].setAttribute("d", d);
  }

  select(spot) {
    this.selected = spot;
    this.mark("selected", spot ? `M${centre(spot)}${OUTLINE}` : "");
  }

  // The viewport

  lookAt(spot) {
    const [x, y] = centre(spot), [left, , right] = this.land.bounds;
    const roomy = Math.min(this.svg.clientWidth / 36, right - left + 1);
    this.view = { x, y, width: this.view?.width ?? Math.max(USUAL_WIDTH, roomy) };
    this.frameView();
  }

  bringIntoView(spot) {
    const [x, y] = centre(spot), { view } = this;
    if (Math.abs(x - view.x) > view.width / 2 || Math.abs(y - view.y) > view.height / 2) this.lookAt(spot);
  }

  zoom(factor) {
    const [left, top, right, bottom] = this.land.bounds, shape = this.view.width / this.view.height;
    const widest = Math.max(USUAL_WIDTH, 1.2 * (right - left), 1.2 * (bottom - top) * shape);
    this.view.width = Math.min(Math.max(this.view.width * factor, LEAST_WIDTH), Math.max(widest, this.view.width));
    this.frameView();
  }

  frameView() {
    const { view } = this, [left, top, right, bottom] = this.land.bounds, margin = this.data.painting ? 3 : 0.2;
    view.height = (view.width * this.svg.clientHeight) / this.svg.clientWidth || view.width;
    const within = (at, low, high, span) =>
      span >= high - low ? (low + high) / 2 : Math.min(Math.max(at, low + span / 2), high - span / 2);
    if (this.land.hexes.size) {
      view.x = within(view.x, left - margin, right + margin, view.width);
      view.y = within(view.y, top - margin, bottom + margin, view.height);
    }
    const around = (reach) => [-1, 1].flatMap((sign) => [view.x + sign * (view.width * reach + 1), view.y + sign * (view.height * reach + 1)]);
    const needed = around(0.5), isClose = this.svg.clientWidth / view.width > CLOSE_HEX_PX;
    const covered = this.drawn?.every((edge, n) => (n < 2 ? edge <= needed[n] : edge >= needed[n]));
    if (!covered || isClose !== this.isClose) {
      Object.assign(this, { drawn: around(0.75), isClose });
      const { under, over } = this.land.draw(this.drawn, isClose, this.data.party);
      this.under.replaceChildren(...under);
      this.over.replaceChildren(...over);
      this.layTiles(this.land.tilesIn(this.drawn, this.data.tileAddress));
    }
    this.svg.setAttribute("viewBox", [view.x - view.width / 2, view.y - view.height / 2, view.width, view.height].join(" "));
  }

  // An image keeps its element, so that the picture does not blink when a step uncovers more of it.
  layTiles(tiles) {
    const last = this.tiles;
    this.tiles = new Map(tiles.map(({ address, box }) => {
      const place = `${[this.data.map, box.x, box.y, box.width]}`;
      const image = last.get(place) ?? this.picture.appendChild(element("image", box));
      loadImage(image, address);
      return [place, image];
    }));
    for (const [place, image] of last) if (!this.tiles.has(place)) image.remove();
  }

  // Input

  spotUnder(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    const away = (spot) => Math.hypot(centre(spot)[0] - x, centre(spot)[1] - y);
    const candidates = [Math.floor(x / 1.5), Math.ceil(x / 1.5)].map((col) => [col, Math.round(y / HEIGHT + isOdd(col) / 2)]);
    return candidates.sort((a, b) => away(a) - away(b))[0];
  }

  press(event) {
    if (event.button) return;
    this.svg.setPointerCapture(event.pointerId);
    this.travelled = this.pointers.size ? Infinity : 0;
    this.stroke = this.data.painting && !this.pointers.size && !event.shiftKey ? [] : null;
    this.pointers.set(event.pointerId, event);
    this.mark("stroke", "");
    if (this.stroke) this.paint(event, event);
  }

  // A quick finger crosses several hexes between two events.
  paint(from, to) {
    const steps = Math.ceil(apart(from, to) / STROKE_STEP_PX) || 1;
    for (let n = 1; n <= steps; n++) {
      const along = (axis) => from[axis] + ((to[axis] - from[axis]) * n) / steps;
      const spot = this.spotUnder({ clientX: along("clientX"), clientY: along("clientY") });
      if (`${spot}` !== `${this.stroke.at(-1)}`) this.stroke.push(spot);
    }
    this.mark("stroke", this.stroke.map((one) => `M${centre(one)}${OUTLINE}`).join(""));
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, event);
    if (this.stroke) return this.paint(last, event);
    const scale = this.view.width / this.svg.clientWidth / this.pointers.size;
    this.travelled += apart(event, last);
    this.view.x -= (event.clientX - last.clientX) * scale;
    this.view.y -= (event.clientY - last.clientY) * scale;
    this.zoom(other ? apart(last, other) / apart(event, other) || 1 : 1);
  }

  release(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    if (this.stroke) this.send(this.stroke);
    else if (this.travelled <= TAP_SLOP && !this.data.painting) this.choose(this.spotUnder(event));
    this.stroke = null;
  }

  choose(spot) {
    if (!this.land.hexes.has(`${spot}`)) return;
    this.select(spot);
    this.send([spot]);
  }

  key(event) {
    const spot = this.selected ?? this.home, step = ARROWS[event.key];
    if (step) {
      const next = spot.map((at, axis) => at + step[axis]);
      if (this.data.painting) this.select(next);
      else this.choose(next);
      this.bringIntoView(this.selected ?? spot);
    } else if (event.key === "Enter" && this.data.painting) this.send([spot]);
    else return;
    event.preventDefault();
  }

  // The wheel alone scrolls the page, unless the map fills it. A touchpad's pinch comes as the wheel with Ctrl.
  wheel(event) {
    if (!event.ctrlKey && !getComputedStyle(this.svg).getPropertyValue("--map-fills")) return;
    event.preventDefault();
    this.zoom(1.1 ** Math.max(-1, Math.min(1, event.deltaY / (event.ctrlKey ? 1 : 50))));
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  offerForPrint(parentElement, "live", data);
  parentElement.hexMap ??= new HexMap(parentElement);
  parentElement.hexMap.show(data, (spots) => setTriggerValue("touch", spots));
}
