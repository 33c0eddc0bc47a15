// Fitting a picture: two marks on hex centres, with the grid that they give drawn over it. It follows hex_art.js.
const MARK_PX = 15, MOST_ZOOM = 16, MOST_DRAWN = 6000, LEAST_LABEL_PX = 16;
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

function add(parent, name, properties = {}) {
  return Object.assign(parent.appendChild(document.createElement(name)), properties);
}

// The one scaling, turn and shift that takes both hexes to their marks.
function fitOf(marks) {
  const [[x1, y1], [x2, y2]] = marks.map(({ col, row }) => centre([col, row])), [first, second] = marks;
  const [across, down, right, lower] = [x2 - x1, y2 - y1, second.x - first.x, second.y - first.y], length = across ** 2 + down ** 2;
  const a = (right * across + lower * down) / length, b = (lower * across - right * down) / length;
  return a || b ? new DOMMatrix([a, b, -b, a, first.x - a * x1 + b * y1, first.y - b * x1 - a * y1]) : null;
}

class Fitting {
  constructor(parent, data) {
    const { texts, width, height } = (this.data = data);
    this.marks = data.marks.map((mark) => ({ ...mark }));
    this.frame = add(parent, "div", { className: "fitting" });
    this.step = add(this.frame, "p", { role: "status" });
    const holder = add(this.frame, "div", { className: "holder" });
    this.window = add(holder, "div", { className: "window" });
    this.svg = this.window.appendChild(element("svg", { viewBox: `0 0 ${width} ${height}` }));
    this.svg.style.setProperty("--shape", width / height);
    loadImage(this.svg.appendChild(element("image", { width, height })), data.address);
    this.grid = this.svg.appendChild(element("g", { class: "preview" }));
    this.svg.onclick = (event) => event.target.closest(".mark") || this.place(this.marks[this.current], event, true);
    const zooms = add(holder, "div", { className: "zooms" });
    add(zooms, "button", { textContent: "+", ariaLabel: texts.closer, onclick: () => this.zoom(2) });
    add(zooms, "button", { textContent: "−", ariaLabel: texts.farther, onclick: () => this.zoom(1 / 2) });
    const rows = add(this.frame, "div", { className: "rows" });
    this.parts = this.marks.map((mark, n) => ({ handle: this.handle(mark, n), ...this.fields(rows, mark, n) }));
    this.save = add(this.frame, "button", { className: "save", textContent: texts.save, onclick: () => this.send(this.marks) });
    Object.assign(this, { current: 0, scale: 1 });
    new ResizeObserver(() => this.draw()).observe(this.svg);
    requestAnimationFrame(() => this.frame.scrollIntoView({ block: "nearest" }));
  }

  handle(mark, n) {
    const handle = this.svg.appendChild(element("g", { class: "mark", tabindex: 0, role: "button", "aria-label": this.data.texts.marks[n] }));
    handle.append(element("circle", { r: 1 }), element("path", { d: "M-.6 0h1.2M0-.6v1.2" }), element("text", { x: 1.25, y: -0.8 }, `${n + 1}`));
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (event) => handle.hasPointerCapture(event.pointerId) && this.place(mark, event, false);
    // A browser ignores touch-action inside an SVG, and would scroll instead.
    handle.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    handle.onkeydown = (event) => {
      const arrow = ARROWS[event.key], stride = event.shiftKey ? 25 : 1;
      if (!arrow) return;
      event.preventDefault();
      this.move(mark, mark.x + arrow[0] * stride, mark.y + arrow[1] * stride);
    };
    return handle;
  }

  fields(rows, mark, n) {
    const { texts, width, height } = this.data, row = add(rows, "div", { role: "group", ariaLabel: texts.marks[n] });
    const choice = add(row, "button", { textContent: texts.marks[n] });
    choice.onclick = ({ detail: clicks }) => {
      this.current = n;
      if (clicks) return this.draw();
      // From the keyboard, the mark appears and takes the focus, to be moved with the arrows.
      this.move(mark, mark.x ?? (width * (1 + 2 * n)) / 4, mark.y ?? (height * (1 + 2 * n)) / 4);
      this.parts[n].handle.focus();
    };
    for (const axis of ["col", "row"]) {
      const input = add(add(row, "label", { textContent: texts[axis] }), "input", { type: "number", value: mark[axis] });
      input.oninput = () => {
        mark[axis] = input.valueAsNumber;
        this.draw();
      };
    }
    return { choice };
  }

  place(mark, event, goesOn) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    if (goesOn && this.marks[1 - this.current].x === undefined) this.current = 1 - this.current;
    this.move(mark, x, y);
  }

  move(mark, x, y) {
    Object.assign(mark, { x: Math.min(Math.max(x, 0), this.data.width), y: Math.min(Math.max(y, 0), this.data.height) });
    this.draw();
  }

  // It closes in on the current mark, once there is one.
  zoom(factor) {
    const { window, svg, data } = this, mark = this.marks[this.current];
    const across = mark.x / data.width || (window.scrollLeft + window.clientWidth / 2) / window.scrollWidth;
    const down = mark.y / data.height || (window.scrollTop + window.clientHeight / 2) / window.scrollHeight;
    svg.style.setProperty("--zoom", (this.scale = Math.min(Math.max(this.scale * factor, 1), MOST_ZOOM)));
    window.scrollTo(across * window.scrollWidth - window.clientWidth / 2, down * window.scrollHeight - window.clientHeight / 2);
  }

  draw() {
    const pixel = this.data.width / (this.svg.clientWidth || 1), isPlaced = this.marks.map(({ x }) => x !== undefined);
    this.marks.forEach(({ x, y }, n) => {
      const { handle, choice } = this.parts[n];
      handle.style.display = isPlaced[n] ? "" : "none";
      if (isPlaced[n]) handle.setAttribute("transform", `translate(${x} ${y}) scale(${MARK_PX * pixel})`);
      choice.ariaPressed = n === this.current;
    });
    const isComplete = this.marks.every(({ col, row }, n) => isPlaced[n] && Number.isInteger(col) && Number.isInteger(row));
    const step = this.data.texts.steps[isPlaced.every(Boolean) ? 2 : this.current];
    if (this.step.textContent !== step) this.step.textContent = step;
    this.save.disabled = !isComplete;
    const fit = isComplete && fitOf(this.marks);
    this.grid.replaceChildren(...(fit ? this.hexes(fit, pixel) : []));
  }

  hexes(fit, pixel) {
    const { width, height } = this.data, back = fit.inverse();
    const corners = [[0, 0], [width, 0], [0, height], [width, height]].map(([x, y]) => back.transformPoint({ x, y }));
    const span = (axis, step) => [Math.floor(Math.min(...corners.map((at) => at[axis])) / step), Math.ceil(Math.max(...corners.map((at) => at[axis])) / step)];
    const [left, right] = span("x", 1.5), [top, bottom] = span("y", HEIGHT), spots = [];
    if ((right - left) * (bottom - top) > 10 * MOST_DRAWN) return [];
    for (let col = left; col <= right; col++) for (let row = top; row <= bottom; row++) spots.push([col, row]);
    this.grid.setAttribute("transform", fit);
    const outlines = (name, some) => element("path", { class: name, d: some.map((spot) => `M${centre(spot)}${OUTLINE}`).join("") });
    const isReadable = Math.hypot(fit.a, fit.b) / pixel > LEAST_LABEL_PX && spots.length < MOST_DRAWN;
    const number = (spot) => element("text", { x: centre(spot)[0], y: centre(spot)[1] - 0.42 }, label(spot));
    return [outlines("shown", this.data.seen), outlines("lines", spots), ...(isReadable ? spots.map(number) : [])];
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  parentElement.fitting ??= new Fitting(parentElement, data);
  parentElement.fitting.data = data;
  parentElement.fitting.send = (marks) => setTriggerValue("marks", marks);
}
