// "Your turn" or a whisper in the tab's title, with a chime or a vibration if this browser has asked for them.
const CHIME_HERTZ = [659, 988];
const wants = (alert) => localStorage.getItem(`tablee-${alert}`) === "on";

class TurnAlert {
  prefix = "";

  constructor() {
    document.addEventListener("change", ({ target }) => {
      const alert = target.dataset.alert;
      if (!alert) return;
      localStorage.setItem(`tablee-${alert}`, target.checked ? "on" : "off");
      if (target.checked) this[alert]();
    });
    document.addEventListener("tablee-whisper", () => this.ring());
    // A browser lets sound start only from a tap.
    document.addEventListener("click", () => wants("chime") && this.audio().resume());
    new MutationObserver(() => this.entitle(this.prefix)).observe(document.querySelector("title"), { childList: true });
  }

  redrawn() {
    for (const box of document.querySelectorAll("[data-alert]:not([data-restored])")) {
      box.dataset.restored = "";
      box.checked = wants(box.dataset.alert);
      box.parentElement.hidden = box.dataset.alert === "vibrate" && !navigator.vibrate;
    }
    const bar = document.querySelector(".top");
    if (!bar) return;
    const { turn = "", title } = bar.dataset;
    const whisperer = document.querySelector(".talk-box .heard > :last-child strong");
    this.entitle((turn && `▶ ${title} · `) + (whisperer ? `✉ ${whisperer.textContent} · ` : ""));
    const hasBegun = turn && this.turn !== undefined && turn !== this.turn;
    this.turn = turn;
    if (hasBegun) this.ring();
  }

  ring() {
    ["chime", "vibrate"].filter(wants).forEach((alert) => this[alert]());
  }

  entitle(prefix) {
    const title = prefix + document.title.replace(this.prefix, "");
    this.prefix = prefix;
    if (document.title !== title) document.title = title;
  }

  audio() {
    return (this.context ??= new AudioContext());
  }

  chime() {
    const audio = this.audio();
    CHIME_HERTZ.forEach((frequency, n) => {
      const start = audio.currentTime + n * 0.14;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.7);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.7);
    });
  }

  vibrate() {
    navigator.vibrate?.([120, 60, 120]);
  }
}
