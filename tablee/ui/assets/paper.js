// Puts what is to be printed in an element of its own, which the print style sheet shows in place of the app.
const MAP_STYLE = "svg { display: block; width: 100%; max-height: var(--map-height); print-color-adjust: exact; }";
// From this ratio of its sides, a map is larger on a page that is turned.
const LANDSCAPE_FROM = 1.13;

class Paper {
  constructor() {
    document.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-print]");
      if (button) this.print(button);
    });
    window.addEventListener("beforeprint", () => this.isChosen || this.lay(this.mainContent()));
    // A phone builds its preview after `print` has returned, so a choice lasts until the page is used again.
    for (const use of ["pointerdown", "keydown"]) document.addEventListener(use, () => this.clear(), true);
  }

  async print(button) {
    const content = button.dataset.print === "map" ? this.map() : this.copy(button.nextElementSibling);
    this.lay(content);
    this.isChosen = true;
    const images = [...document.querySelectorAll("#paper img")].map(async (image) => {
      image.src = await pictureUrl(image.getAttribute("src"));
      await image.decode();
    });
    await Promise.allSettled([content?.loading, ...images]);
    window.print();
  }

  mainContent() {
    const template = [...document.querySelectorAll(".printable > template.main")].at(-1);
    return template ? this.copy(template) : this.map();
  }

  copy(template) {
    const content = document.importNode(template.content, true);
    content.querySelectorAll("img").forEach((image) => (image.loading = "eager"));
    return content;
  }

  // Its styles are meant for a shadow root, and would clash with the page's.
  map() {
    const svg = (document.querySelector('[data-map="whole"]') ?? document.querySelector("[data-map]"))?.wholeMap();
    if (!svg) return null;
    const make = (name, properties) => Object.assign(document.createElement(name), properties);
    const { width, height } = svg.viewBox.baseVal;
    const page = make("div", { className: width > LANDSCAPE_FROM * height ? "paper-map wide" : "paper-map", loading: svg.loading });
    page.append(make("h1", { textContent: svg.ariaLabel }), make("div"));
    page.lastChild.attachShadow({ mode: "open" }).append(make("style", { textContent: MAP_STYLE }), svg);
    return page;
  }

  lay(content) {
    this.clear();
    if (!content) return;
    this.page = Object.assign(document.createElement("div"), { id: "paper", className: "tablee" });
    this.page.style.setProperty("--emblem", getComputedStyle(document.querySelector(".stApp")).getPropertyValue("--emblem"));
    this.page.append(content);
    document.body.prepend(this.page);
  }

  clear() {
    this.page?.remove();
    this.isChosen = false;
  }
}
