// The tab remembers its seat and its last screen, and answers with them when a new session asks.
// It also keeps the text that the server has not seen: that of a form, or of the field with the focus.
const NAME = "tablee_memory";
const FIELDS = ":is(.stTextInput, .stNumberInput) input:not([type=password]), .stTextArea textarea";
const RETYPE_MS = 100;
const RETYPE_TRIES = 200;

const classOf = (field) => field.closest(".stElementContainer")?.className.match(/st-key-\S+/)?.[0];

class TabMemory {
  constructor() {
    this.app = document.querySelector(".stApp");
    this.edited = new Set();
    this.kept = { typed: {} };
    try {
      this.kept = JSON.parse(sessionStorage[NAME]);
    } catch {
      // Without storage, the tab remembers until it is reloaded.
    }
    document.addEventListener("input", ({ target }) => target.matches(FIELDS) && this.edit(target), true);
    document.addEventListener("visibilitychange", () => this.noteText());
    window.addEventListener("pagehide", () => this.noteText());
    new MutationObserver(() => this.noteText()).observe(this.app, { attributeFilter: ["data-test-connection-state"] });
  }

  edit(field) {
    this.edited = new Set([...this.edited, field].filter((one) => one.isConnected));
    delete this.untyped?.[classOf(field)];
  }

  // Fields are read at the last moment, so that text which was sent and cleared does not come back.
  noteText() {
    if (!this.isDrawn) return;
    const fields = [...this.edited].filter((field) => field.isConnected && classOf(field));
    this.store({ typed: { ...this.untyped, ...Object.fromEntries(fields.map((one) => [classOf(one), one.value])) } });
  }

  store(changes) {
    Object.assign(this.kept, changes);
    try {
      sessionStorage[NAME] = JSON.stringify(this.kept);
    } catch {
      // As above.
    }
  }

  answer(question) {
    this.isDrawn = false;
    const { seat = "", screen = "", typed } = this.kept;
    return { question, seat, screen, isTyping: Object.values(typed).some(Boolean) };
  }

  drawn({ seat, screen, owner }) {
    if (owner !== this.kept.owner) {
      this.untyped = this.kept.typed = {};
      this.edited.clear();
    } else if (screen !== this.kept.screen) {
      this.retype((this.untyped = { ...this.kept.typed }), RETYPE_TRIES);
    }
    this.isDrawn = true;
    this.store({ screen, owner, ...(seat && { seat }) });
  }

  // As a person would, one field at a time, so that half a word is not sent until the focus leaves it.
  retype(texts, tries) {
    if (!tries) this.untyped = {};
    if (texts !== this.untyped || !Object.keys(texts).length) return;
    setTimeout(() => this.retype(texts, tries - 1), RETYPE_MS);
    if (this.app.dataset.testScriptState !== "notRunning") return;
    const field = [...document.querySelectorAll(FIELDS)].find((one) => classOf(one) in texts && !one.disabled);
    if (!field) return;
    const text = texts[classOf(field)];
    const isLost = field.value !== text;
    this.edit(field);
    if (!isLost) return;
    field.focus({ preventScroll: true });
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value").set.call(field, text);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

export default function ({ data, setStateValue }) {
  const memory = (window.tableeMemory ??= new TabMemory());
  if (data.question) setStateValue("answer", memory.answer(data.question));
  else memory.drawn(data);
}
