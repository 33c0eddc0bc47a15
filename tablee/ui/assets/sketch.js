// A fight's sketch. Places are shares of the ground. Pieces are updated in place, so a redraw ends no drag.
const TAP_SLOP = 4, KEY_STEP = 0.025, KEY_PAUSE_MS = 350, RESEND_MS = 2500, BLANK_SHAPE = 1.5;
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const within = (value, low, high) => Math.round(1e4 * Math.min(Math.max(value, low), high)) / 1e4;

function add(parent, name, className, properties = {}) {
  return Object.assign(parent.appendChild(document.createElement(name)), { className, ...properties });
}

function lay(node, place) {
  for (const [side, share] of Object.entries(place)) node.style.setProperty(`--${side}`, share);
}

const shifted = ({ x, y, ...size }, across, down) => ({
  x: within(x + across, 0, 1 - (size.width ?? 0)), y: within(y + down, 0, 1 - (size.height ?? 0)), ...size,
});

class Sketch {
  constructor(parent) {
    this.ground = add(add(parent, "div", "sketch"), "div", "ground", { role: "application", tabIndex: 0 });
    this.picture = add(this.ground, "img", "picture", { alt: "", draggable: false });
    this.picture.onload = () => this.ground.style.setProperty("--shape", this.picture.naturalWidth / this.picture.naturalHeight);
    this.sights = add(this.ground, "div", "sights");
    this.announcement = add(this.ground, "div", "unseen", { role: "status" });
    this.pieces = new Map();
    this.gestures = [];
    this.aim = { x: 0.5, y: 0.5 };
    lay(this.sights, this.aim);
    this.ground.onclick = (event) => event.target.closest(".mine") || this.point(this.placeUnder(event));
    this.ground.onkeydown = (event) => event.target === this.ground && this.aimByKey(event);
  }

  show(data, send) {
    const last = this.data;
    Object.assign(this, { data, send });
    this.gestures = this.gestures.slice(this.gestures.findIndex(({ id }) => id === data.done) + 1);
    this.ground.ariaLabel = data.texts.title;
    this.ground.classList.toggle("blank", !data.picture);
    if (!data.picture) this.ground.style.setProperty("--shape", BLANK_SHAPE);
    if (data.picture && data.picture !== last?.picture) pictureUrl(data.picture).then((url) => this.data.picture === data.picture && (this.picture.src = url));
    const present = new Set([...data.zones.map((zone) => this.showZone(zone)), ...data.tokens.map((token) => this.showToken(token))]);
    for (const [id, piece] of this.pieces) {
      if (present.has(piece)) continue;
      piece.node.remove();
      this.pieces.delete(id);
    }
    // On a phone, the GM's tools are far below the sketch that they change.
    const isAddedTo = !last || data.picture !== last.picture || data.zones.length > last.zones.length;
    if (data.edits && isAddedTo) this.ground.scrollIntoView({ block: "nearest" });
    if (last && data.ping && data.ping.id !== last.ping?.id && data.ping.id !== `sketch-${this.ownPing}`) this.ripple(data.ping.at, data.ping.by);
  }

  // The server's place waits while this screen holds the piece, or has moved it and not yet been answered.
  piece(kind, id, place, build) {
    if (!this.pieces.has(id)) {
      const piece = { kind, id, node: add(this.ground, "div", kind) };
      piece.node.onpointerdown = (event) => this.grab(piece, event);
      piece.node.onkeydown = (event) => this.moveByKey(piece, event);
      this.pieces.set(id, Object.assign(piece, build(piece.node)));
    }
    const piece = this.pieces.get(id);
    piece.stored = place;
    if (!piece.isHeld && !this.gestures.some((gesture) => gesture.piece === id)) this.put(piece, place);
    return piece;
  }

  put(piece, place) {
    piece.place = place;
    lay(piece.node, place);
  }

  showToken({ id, at, name, label, face, looks, mine }) {
    const token = this.piece("token", id, at, (node) => ({ face: add(node, "span", "face"), caption: add(node, "span", "name") }));
    Object.assign(token.node, { className: `token ${looks} ${mine ? "mine" : ""}`, role: mine ? "button" : "img", ariaLabel: label, title: label });
    if (mine) token.node.tabIndex = 0;
    else token.node.removeAttribute("tabindex");
    token.caption.textContent = name;
    token.face.dataset.letters = face.letters;
    token.face.style.backgroundColor = face.colour;
    if (face.address !== token.address) {
      token.address = face.address;
      token.face.replaceChildren();
      const image = face.address && add(token.face, "img", "", { alt: "", draggable: false });
      if (image) pictureUrl(face.address).then((src) => Object.assign(image, { src }));
    }
    return token;
  }

  showZone({ id, area, name, removal }) {
    const zone = this.piece("zone", id, area, (node) => ({
      caption: add(node, "span", "name"),
      corner: add(node, "span", "corner mine"),
      remove: add(node, "button", "remove mine", { textContent: "×", onclick: () => this.tell({ kind: "remove", piece: id }) }),
    }));
    const { edits } = this.data;
    Object.assign(zone.caption, { textContent: name, className: edits ? "name mine" : "name", role: edits ? "button" : null, tabIndex: edits ? 0 : -1 });
    zone.remove.ariaLabel = removal;
    zone.corner.hidden = zone.remove.hidden = !edits;
    return zone;
  }

  ripple(at, by) {
    const ping = add(this.ground, "div", "ping");
    add(ping, "span", "name", { textContent: by });
    lay(ping, at);
    ping.onanimationend = (event) => event.animationName === "fade" && ping.remove();
    this.announcement.textContent = by && this.data.ping.text;
  }

  // Input

  placeUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.ground.getBoundingClientRect();
    return { x: within((clientX - left) / width, 0, 1), y: within((clientY - top) / height, 0, 1) };
  }

  resized({ x, y, width, height }, across, down) {
    const least = this.data.smallestZone;
    return { x, y, width: within(width + across, least, 1 - x), height: within(height + down, least, 1 - y) };
  }

  grab(piece, press) {
    const handle = press.target.closest(".mine");
    if (press.button || !handle || handle === piece.remove || handle.onpointermove) return;
    const from = piece.place, { width, height } = this.ground.getBoundingClientRect();
    let hasMoved = false;
    const letGo = () => {
      handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
      piece.isHeld = false;
      delete piece.node.dataset.held;
    };
    handle.setPointerCapture(press.pointerId);
    piece.isHeld = true;
    piece.node.dataset.held = "";
    handle.onpointermove = ({ clientX, clientY, pointerId }) => {
      const across = clientX - press.clientX, down = clientY - press.clientY;
      if (pointerId !== press.pointerId || !(hasMoved ||= Math.hypot(across, down) > TAP_SLOP)) return;
      const step = [from, across / width, down / height];
      this.put(piece, handle === piece.corner ? this.resized(...step) : shifted(...step));
    };
    handle.onpointerup = () => {
      letGo();
      if (hasMoved) this.drop(piece);
    };
    handle.onpointercancel = () => {
      letGo();
      this.put(piece, piece.stored);
    };
  }

  // A run of key presses is sent as one move.
  moveByKey(piece, event) {
    const arrow = ARROWS[event.key];
    if (!arrow || !event.target.matches(".mine")) return;
    event.preventDefault();
    const step = [piece.place, ...arrow.map((sign) => sign * KEY_STEP)];
    this.put(piece, event.shiftKey && piece.corner ? this.resized(...step) : shifted(...step));
    piece.isHeld = true;
    clearTimeout(piece.pause);
    piece.pause = setTimeout(() => {
      piece.isHeld = "held" in piece.node.dataset;
      this.drop(piece);
    }, KEY_PAUSE_MS);
  }

  aimByKey(event) {
    const arrow = ARROWS[event.key];
    if (arrow) lay(this.sights, (this.aim = shifted(this.aim, ...arrow.map((sign) => 2 * sign * KEY_STEP))));
    else if (event.key === "Enter" || event.key === " ") this.point(this.aim);
    else return;
    event.preventDefault();
  }

  drop({ kind, id, place }) {
    this.tell({ kind, piece: id, to: place });
  }

  point(at) {
    if (!this.data.points) return;
    this.ripple(at, "");
    this.tell({ kind: "ping", to: at });
    this.ownPing = this.gestures.at(-1).id;
  }

  // Streamlit keeps only the last of two quick messages, so each one repeats whatever is still unanswered.
  tell(gesture) {
    if (gesture) this.gestures.push({ id: Math.random().toString(36).slice(2), ...gesture });
    clearTimeout(this.resending);
    if (!this.gestures.length || !this.ground.isConnected) return;
    this.send(this.gestures);
    this.resending = setTimeout(() => this.tell(), RESEND_MS);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  parentElement.sketch ??= new Sketch(parentElement);
  parentElement.sketch.show(data, (gestures) => setTriggerValue("gestures", gestures));
}
