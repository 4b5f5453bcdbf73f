import { withStorage } from "../shared/storage";

/** Each sound is a few notes of pitch in hertz and length in seconds, so there are no files to load. */
const SOUNDS = {
  move: [[330, 0.07]],
  capture: [
    [260, 0.05],
    [180, 0.1],
  ],
  check: [
    [520, 0.07],
    [660, 0.1],
  ],
  start: [
    [440, 0.12],
    [554, 0.12],
    [660, 0.2],
  ],
  offer: [
    [600, 0.1],
    [600, 0.1],
  ],
  low: [
    [880, 0.09],
    [880, 0.09],
    [880, 0.09],
  ],
  end: [
    [660, 0.14],
    [554, 0.14],
    [440, 0.3],
  ],
} as const;

const MUTED_KEY = "flagfall-muted";

export class Sounds {
  private audio: AudioContext | undefined;
  private muted = false;

  /** With no button, as when a teacher has turned sound off, it stays silent. */
  constructor(button: HTMLElement | null) {
    this.muted = !button;
    if (!button) return;
    const show = () => button.setAttribute("aria-pressed", String(!this.muted));
    withStorage((storage) => {
      this.muted = storage.getItem(MUTED_KEY) === "true";
    });
    show();
    button.addEventListener("click", () => {
      this.muted = !this.muted;
      withStorage((storage) => storage.setItem(MUTED_KEY, String(this.muted)));
      show();
      this.play("move");
    });
    // Some browsers let sound start only from a touch.
    for (const event of ["pointerup", "touchend", "keydown"]) addEventListener(event, () => this.context()?.resume());
  }

  play(name: keyof typeof SOUNDS): void {
    const audio = this.muted ? undefined : this.context();
    if (!audio) return;
    const asked = performance.now();
    audio.resume().then(() => {
      // A sound held back until the first touch would only confuse.
      if (performance.now() - asked > 500) return;
      let at = audio.currentTime;
      for (const [pitch, length] of SOUNDS[name]) {
        const [tone, volume] = [audio.createOscillator(), audio.createGain()];
        tone.type = "triangle";
        tone.frequency.value = pitch;
        volume.gain.setValueAtTime(0.35, at);
        volume.gain.exponentialRampToValueAtTime(0.001, at + length);
        tone.connect(volume).connect(audio.destination);
        tone.start(at);
        at += length;
        tone.stop(at);
      }
    });
  }

  playMove(san: string): void {
    if (san.includes("+")) this.play("check");
    else this.play(san.includes("x") ? "capture" : "move");
  }

  private context(): AudioContext | undefined {
    if (typeof AudioContext !== "undefined") this.audio ??= new AudioContext();
    return this.audio;
  }
}
