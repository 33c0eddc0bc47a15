// Marks the dice that are new, for the style sheet to animate, and reopens what a redraw has folded.
const timeOf = (entry) => Number(entry.dataset.at);
const facesOf = (dice) => [...dice.querySelectorAll(".die")].map((die) => die.textContent).join();

class Feed {
  unfolded = new Set();
  landed = new Set();
  newest = 0;

  constructor() {
    document.addEventListener("toggle", ({ target }) => {
      if (target.dataset.fold) this.unfolded[target.open ? "add" : "delete"](target.dataset.fold);
    }, true);
    document.addEventListener("scroll", ({ target }) => {
      if (target.role === "log") target.classList.toggle("swiped", target.scrollLeft > 40);
    }, true);
  }

  redrawn() {
    for (const fold of document.querySelectorAll("details[data-fold]:not([data-restored])")) {
      fold.dataset.restored = "";
      fold.open = this.unfolded.has(fold.dataset.fold);
    }
    this.readLog(document.querySelector('[role="log"]'));
    this.readQuestion(document.querySelector(".asked"));
  }

  readLog(log) {
    if (!log || log === this.log) return;
    if (this.log && this.log.dataset.seat === log.dataset.seat) {
      const entries = [...document.querySelectorAll("[data-at]")].filter((entry) => timeOf(entry) > this.newest);
      entries.forEach((entry) => this.tumble(entry));
      if (entries.length && !document.querySelector(".asked")) this.landed.clear();
    }
    this.log = log;
    document.dispatchEvent(new Event("tablee-feed"));
    this.newest = Math.max(this.newest, ...[...log.querySelectorAll("[data-at]")].map(timeOf));
  }

  // A question shows dice before the journal does, or repeats those of the entry that led to it.
  readQuestion(question) {
    if (question && question !== this.question) {
      question.closest(".st-key-dock").scrollTop = 0;
      this.log?.querySelectorAll(":scope > :first-child .dice:not(details *)").forEach((dice) => this.landed.add(facesOf(dice)));
      if (this.hasDrawn) this.tumble(question);
      question.querySelectorAll(".dice").forEach((dice) => this.landed.add(facesOf(dice)));
    }
    this.question = question;
    this.hasDrawn ||= Boolean(this.log);
  }

  tumble(holder) {
    for (const dice of holder.querySelectorAll(".dice:not(details *)")) {
      dice.classList.toggle("fresh", !this.landed.has(facesOf(dice)));
    }
  }
}
