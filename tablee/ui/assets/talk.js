// The talk box. One element serves the tab, whatever Streamlit remounts, and the tab's storage keeps its
// draft and its outbox. A line leaves the outbox when the server has answered it, and a refused one goes
// back to the field.
const RETRY_MS = 2000;
const GIVE_UP_MS = 60_000;
const TABLE = "";
const GM = "gm";

function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

const button = (className, onclick, ...children) => make("button", { type: "button", className, onclick }, ...children);
const label = (element, text) => Object.assign(element, { ariaLabel: text, title: text });

// Values by seat. A browser that refuses storage keeps them until the tab is reloaded.
class Kept {
  values = new Map();

  constructor(storage, name) {
    Object.assign(this, { storage, name });
  }

  get(seat) {
    try {
      return JSON.parse(window[this.storage].getItem(`${this.name}-${seat}`));
    } catch {
      return this.values.get(seat);
    }
  }

  set(seat, value) {
    try {
      window[this.storage].setItem(`${this.name}-${seat}`, JSON.stringify(value));
    } catch {
      this.values.set(seat, value);
    }
  }
}

const drafts = new Kept("sessionStorage", "tablee-talk");
const dismissals = new Kept("localStorage", "tablee-whispers");

class TalkBox {
  constructor() {
    this.field = make("textarea", { rows: 1, enterKeyHint: "send" });
    this.to = make("select", { onchange: () => this.changed() });
    this.keep = button("keep", () => this.submit("keep"));
    this.send = button("send", () => this.submit("say"));
    this.heard = make("div", { className: "heard", role: "status" });
    this.waiting = make("div", { className: "waiting" });
    this.favourites = make("div", { className: "favourites" });
    this.problem = make("div", { className: "problem", role: "alert" });
    this.hint = make("p", { className: "hint" });
    const row = make("div", { className: "talk-row" }, this.to, this.field, this.keep, this.send);
    this.root = make("div", { className: "talk-box" }, this.heard, this.waiting, this.favourites, this.problem, this.hint, row);

    this.field.oninput = () => {
      if (!this.field.value) this.problem.textContent = "";
      this.changed();
    };
    this.field.onkeydown = (event) => {
      if (event.key === "Escape") this.close();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.submit("say");
    };
    this.field.onfocus = () => this.root.classList.add("open");
    // A phone's keyboard stays up, and the buttons stay where they are.
    this.root.onmousedown = (event) => event.target.closest("button") && event.preventDefault();
    document.addEventListener("click", (event) => {
      if (!event.composedPath().includes(this.root.closest(".st-key-dock"))) this.close();
    });
    document.addEventListener("tablee-feed", () => this.showWhispers());
    setInterval(() => this.retry(), RETRY_MS);
  }

  drawn(data, parent, post) {
    const isNewSeat = data.seat !== this.data?.seat;
    Object.assign(this, { data, post });
    if (isNewSeat) this.load();
    if (this.root.parentNode !== parent) {
      parent.append(this.root);
      if (this.root.classList.contains("open") && document.activeElement === document.body) this.field.focus();
    }
    const { texts, favourites, answers } = data;
    Object.assign(this.field, { ariaLabel: texts.label, placeholder: texts.placeholder });
    ["to", "keep", "send"].forEach((name) => label(this[name], texts[name]));
    this.favourites.replaceChildren(...favourites.map(([id, name, title, secret]) =>
      Object.assign(button(secret ? "secret" : "", () => this.queue({ kind: "favourite", text: id, to: this.to.value }), name), { title }),
    ));
    this.choose(this.to.value);
    this.outbox = this.outbox.filter((line) => !answers[line.id] || answers[line.id].reason);
    this.outbox.filter((line) => answers[line.id]).forEach((line) => this.giveBack(line, answers[line.id]));
    this.changed();
    this.showWhispers();
  }

  load() {
    const kept = drafts.get(this.data.seat);
    this.field.value = kept?.text ?? "";
    this.outbox = kept?.outbox ?? [];
    this.choose(kept?.to ?? TABLE);
    this.lastWhisper = undefined;
  }

  // Someone who has left stays chosen, so that a whisper is refused and never said to the table.
  choose(id) {
    const known = this.data.recipients.some(([one]) => one === id);
    const options = known ? this.data.recipients : [...this.data.recipients, [id, "?"]];
    if (this.options !== (this.options = JSON.stringify(options))) {
      this.to.replaceChildren(...options.map(([value, name]) => new Option(name, value)));
    }
    this.to.value = id;
  }

  close() {
    this.root.classList.remove("open");
    this.field.blur();
  }

  submit(kind) {
    const text = this.field.value;
    if (!text.trim()) return;
    this.field.value = "";
    this.queue({ kind, text: text.replace(/\p{Surrogate}/gu, "\ufffd"), to: this.to.value });
  }

  queue(line) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.problem.textContent = "";
    this.outbox.push({ ...line, id, at: Date.now() });
    this.changed();
    this.flush();
  }

  flush() {
    const lines = this.outbox.filter((line) => !line.unsent).map(({ at, ...line }) => line);
    this.flushedAt = Date.now();
    if (lines.length && this.root.isConnected) this.post(lines);
  }

  // A line that has waited long is given back rather than sent into a conversation that has moved on.
  retry() {
    const waiting = this.outbox.filter((line) => !line.unsent);
    if (!waiting.length || Date.now() - this.flushedAt < RETRY_MS) return;
    waiting.filter((line) => Date.now() - line.at > GIVE_UP_MS).forEach((line) => this.giveBack(line, { reason: this.data.texts.late }));
    this.changed();
    this.flush();
  }

  giveBack(line, answer) {
    line.unsent = answer;
    this.explain(line);
  }

  explain({ text, to, unsent: { reason, rewrites = [] } }) {
    const meanings = rewrites.map((rewrite) => button("meaning", () => {
      if (this.field.value === text) this.field.value = "";
      this.queue({ kind: "say", text, to, rewrite });
    }, rewrite));
    this.problem.replaceChildren(make("p", {}, reason), ...meanings);
  }

  changed() {
    this.outbox = this.outbox.filter((line) => !(line.unsent && line.kind === "favourite"));
    const unsent = this.outbox.find((line) => line.unsent);
    if (unsent && !this.field.value) {
      this.outbox.splice(this.outbox.indexOf(unsent), 1);
      this.field.value = unsent.text;
      this.explain(unsent);
      this.choose(unsent.to);
    }
    drafts.set(this.data.seat, { text: this.field.value, to: this.to.value, outbox: this.outbox });
    this.showState();
  }

  showState() {
    const { commands, recipients, texts } = this.data;
    const word = this.field.value.match(/^\s*[/\\]\s*(\p{L}+)/u)?.[1].toLowerCase();
    const [isRoll, isSecret, isWhisper] = ["roll", "secret", "whisper"].map((kind) => commands[kind].includes(word));
    const readers = isWhisper ? texts.whispered : recipients.find(([id]) => id === (isSecret ? GM : this.to.value))?.[2];
    this.keep.hidden = !isRoll && !isSecret;
    this.hint.textContent = readers || texts.help;
    this.root.classList.toggle("private", Boolean(readers));
    this.root.classList.toggle("written", this.field.value !== "");
    this.waiting.replaceChildren(...this.outbox.filter((line) => line.kind !== "favourite").map((line) =>
      make("p", { className: line.unsent ? "unsent" : "" }, line.unsent ? `${texts.unsent} · ${line.text}` : line.text),
    ));
  }

  // The feed lists the latest whispers to this seat. Each stays above the field until it is dismissed.
  showWhispers() {
    const log = document.querySelector("[data-whispers]");
    if (log?.dataset.seat !== this.data.seat) return;
    const lastDismissed = dismissals.get(this.data.seat) ?? 0;
    const fresh = JSON.parse(log.dataset.whispers).filter(([at]) => at > lastDismissed).reverse();
    const newest = fresh.at(-1)?.[0] ?? 0;
    if (newest > this.lastWhisper) document.dispatchEvent(new Event("tablee-whisper"));
    this.lastWhisper = Math.max(newest, this.lastWhisper ?? 0);
    if (this.shown === (this.shown = JSON.stringify([fresh, this.data.texts.reply]))) return;
    this.heard.replaceChildren(...fresh.map(([at, seat, author, text]) => {
      const dismiss = () => {
        dismissals.set(this.data.seat, at);
        this.showWhispers();
      };
      const reply = () => {
        this.choose(this.data.recipients.some(([id]) => id === seat) ? seat : GM);
        this.changed();
        this.field.focus();
        dismiss();
      };
      const words = make("p", {}, make("strong", {}, author), " ", text);
      const { texts } = this.data;
      return make("div", {}, words, label(button("reply", reply), texts.reply), label(button("dismiss", dismiss), texts.dismiss));
    }));
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  window.tableeTalk ??= new TalkBox();
  window.tableeTalk.drawn(data, parentElement, (lines) => setTriggerValue("outbox", lines));
}
