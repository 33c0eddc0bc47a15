// Zooms the open handout with its buttons, the wheel or two fingers, and drags it with the mouse.
const STEP = 1.3;
const FIELD = "input, textarea, [contenteditable]";

class Viewer {
  constructor(box, showing, isAcrossRoom) {
    Object.assign(this, { box, showing, isAcrossRoom, listening: new AbortController(), before: document.activeElement });
    const on = (target, type, listener) =>
      target.addEventListener(type, listener.bind(this), { signal: this.listening.signal, capture: true, passive: false });
    on(box, "click", this.tapped);
    on(box, "wheel", this.wheeled);
    on(box, "touchstart", this.pinched);
    on(box, "touchmove", this.pinched);
    on(box, "pointermove", this.dragged);
    on(box, "load", this.fit);
    on(window, "resize", this.fit);
    on(document, "keydown", this.pressed);
    delete box.dataset.state;
    this.setZoom(1);
    this.fit();
    // Someone who is typing keeps the focus, so that no key is lost and none presses a button here.
    if (!this.before?.matches(FIELD)) this.view?.focus({ preventScroll: true });
  }

  get view() {
    return this.box.querySelector(".handout-view");
  }

  get picture() {
    return this.box.querySelector(".handout-view > img");
  }

  setZoom(zoom) {
    const [least, most] = this.picture ? [1, 10] : [0.45, 3];
    this.zoom = Math.min(Math.max(zoom, least), most);
    this.box.style.setProperty("--zoom", this.zoom);
  }

  // Nobody scrolls a screen across the room, so its text is made to fit.
  fit() {
    const { view, picture } = this;
    if (picture?.naturalHeight) this.box.style.setProperty("--ratio", picture.naturalWidth / picture.naturalHeight);
    if (!view || picture || !this.isAcrossRoom) return;
    for (let zoom = 1.6; zoom > 0.4; zoom *= 0.92) {
      this.setZoom(zoom);
      if (view.scrollHeight <= view.clientHeight) break;
    }
  }

  // What is under the point stays under it.
  zoomBy(factor, x = innerWidth / 2, y = this.picture ? innerHeight / 2 : this.view.getBoundingClientRect().top) {
    const content = this.view.firstElementChild;
    const before = content.getBoundingClientRect();
    this.setZoom(this.zoom * factor);
    const after = content.getBoundingClientRect();
    this.view.scrollBy(
      after.left + ((x - before.left) / before.width) * after.width - x,
      after.top + ((y - before.top) / before.height) * after.height - y,
    );
  }

  tapped({ target }) {
    const { zoom, tap } = target.closest("button")?.dataset ?? {};
    if (zoom) this.zoomBy(STEP ** zoom);
    if (tap?.includes("roll:")) this.box.dataset.state = "rolled";
    if (tap !== "close") return;
    this.box.dataset.state = "closed";
    if (this.before?.isConnected) this.before.focus({ preventScroll: true });
  }

  pressed(event) {
    if (this.box.dataset.state === "closed") return;
    if (event.key === "Escape") this.box.querySelector('[data-tap="close"]')?.click();
    const step = { "+": 1, "=": 1, "-": -1 }[event.key];
    if (step && !event.ctrlKey && !event.metaKey && this.box.contains(event.target)) this.zoomBy(STEP ** step);
  }

  // The wheel scrolls a text. A touchpad's pinch comes as the wheel with Ctrl.
  wheeled(event) {
    if (!this.picture && !event.ctrlKey) return;
    event.preventDefault();
    const notches = Math.max(-1, Math.min(1, event.deltaY / (event.ctrlKey ? 30 : 100)));
    this.zoomBy(STEP ** -notches, event.clientX, event.clientY);
  }

  pinched(event) {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [one, other] = event.touches;
    const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (event.type === "touchmove" && this.spread)
      this.zoomBy(spread / this.spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
    this.spread = spread;
  }

  dragged({ pointerType, buttons, target, movementX, movementY }) {
    if (pointerType === "mouse" && buttons === 1 && target === this.picture) this.view.scrollBy(-movementX, -movementY);
  }
}

export default function ({ data }) {
  const box = document.querySelector(".st-key-handout");
  if (box.viewer?.showing === data.showing && !box.viewer.listening.signal.aborted) {
    box.viewer.fit();
  } else {
    box.viewer?.listening.abort();
    box.viewer = new Viewer(box, data.showing, data.isAcrossRoom);
  }
  return () => box.viewer.listening.abort();
}
