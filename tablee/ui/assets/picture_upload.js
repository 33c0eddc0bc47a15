// Sends a chosen picture slice by slice, and lets a portrait be moved and zoomed in its frame.
const RESEND_MS = 20000;
const MARKUP = `
  <div class="choosing">
    <label><span data-text="choose"></span><input type="file" accept="image/*,.heic,.heif"></label>
    <label class="camera"><span data-text="camera"></span><input type="file" accept="image/*" capture></label>
  </div>
  <label class="sending"><span data-text="sending"></span><progress></progress></label>
  <div class="cropping">
    <div class="frame" tabindex="0"><img alt="" draggable="false"></div>
    <small data-text="crop_hint"></small>
    <label><span data-text="zoom"></span><input type="range" min="1" step="0.05"></label>
    <div><button class="keep" data-text="keep"></button><button class="cancel" data-text="cancel"></button></div>
  </div>`;
const ARROWS = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };

class PictureUpload {
  constructor(parent) {
    this.root = Object.assign(parent.appendChild(document.createElement("div")), { innerHTML: MARKUP });
    const find = (selector) => this.root.querySelector(selector);
    Object.assign(this, { frame: find(".frame"), image: find("img"), zoom: find("[type=range]"), bar: find("progress") });
    for (const input of this.root.querySelectorAll("[type=file]")) input.onchange = () => this.begin(input);
    this.image.onload = this.zoom.oninput = () => this.move(0, 0);
    this.frame.onpointerdown = (event) => {
      this.frame.setPointerCapture(event.pointerId);
      this.pointer = event;
    };
    this.frame.onpointermove = (event) => {
      if (!this.frame.hasPointerCapture(event.pointerId) || event.pointerId !== this.pointer.pointerId) return;
      this.move(event.clientX - this.pointer.clientX, event.clientY - this.pointer.clientY);
      this.pointer = event;
    };
    this.frame.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      this.move(...ARROWS[event.key]);
    };
    find(".keep").onclick = () => this.trigger("crop", { x: this.x, y: this.y, zoom: this.zoom.valueAsNumber });
    find(".cancel").onclick = () => this.trigger("crop", "cancel");
  }

  begin(input) {
    if (!input.files.length) return;
    Object.assign(this, { file: input.files[0], id: String(Date.now()) });
    input.value = "";
    this.root.className = "is-sending";
    this.send(0);
  }

  send(offset) {
    const { id, file } = this;
    const reader = new FileReader();
    this.sent = offset;
    this.bar.value = offset / (file.size || 1);
    // An unreadable file is sent as an empty one, which the server refuses in the reader's language.
    reader.onloadend = () => {
      const base64 = reader.result?.split("base64,")[1] ?? "";
      this.trigger("slice", { id, size: base64 ? file.size : 0, offset, base64 });
    };
    reader.readAsDataURL(file.slice(offset, offset + this.data.slice));
    // A slice is lost if the connection drops, and a restarted server expects the first one.
    clearTimeout(this.resend);
    this.resend = setTimeout(() => this.root.isConnected && this.send(this.data.id === id ? offset : 0), RESEND_MS);
  }

  // `x` and `y` are the point of the picture at the frame's centre, as fractions of its sides.
  move(right, down) {
    const { naturalWidth, naturalHeight, style } = this.image;
    const scale = this.zoom.valueAsNumber / Math.min(naturalWidth, naturalHeight);
    const [width, height] = [naturalWidth * scale, naturalHeight * scale];
    const moved = (centre, pixels, length) =>
      Math.min(Math.max(centre - pixels / (length * (this.frame.clientWidth || 1)), 0.5 / length), 1 - 0.5 / length);
    [this.x, this.y] = [moved(this.x, right, width), moved(this.y, down, height)];
    Object.assign(style, { width: `${100 * width}%`, translate: `${-100 * this.x}% ${-100 * this.y}%` });
  }

  drawn(data, trigger) {
    Object.assign(this, { data, trigger });
    for (const text of this.root.querySelectorAll("[data-text]")) text.textContent = data.texts[text.dataset.text] ?? "";
    this.frame.ariaLabel = data.texts.crop_hint;
    if (this.file && data.id === this.id) {
      if (data.received === null) {
        this.file = null;
        clearTimeout(this.resend);
      } else if (data.received !== this.sent) this.send(data.received);
    }
    this.root.className = this.file ? "is-sending" : data.toCrop ? "is-cropping" : "";
    if (data.toCrop && this.cropped !== data.id) {
      // In an upright photograph, the face is usually in the upper part.
      Object.assign(this, { cropped: data.id, x: 0.5, y: 0.4 });
      Object.assign(this.zoom, { max: data.mostZoom, value: 1 });
      this.image.src = `data:image/webp;base64,${data.toCrop}`;
    }
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  (parentElement.upload ??= new PictureUpload(parentElement)).drawn(data, setTriggerValue);
}
