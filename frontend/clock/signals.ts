import type { Preferences } from "./memory";

/** Pitch in hertz, then alternating lengths of sound and silence in milliseconds, which also serve to vibrate. */
const SIGNALS = {
  press: [520, [35]],
  low: [880, [90, 70, 90]],
  flag: [660, [320, 110, 320, 110, 600]],
} as const;
const STALE_MS = 1000;

export class Signals {
  private audio: AudioContext | undefined;

  constructor(private readonly preferences: Preferences) {
    // Browsers let sound start only on a release, and a call or a locked screen can stop it again.
    for (const event of ["pointerup", "touchend", "keyup"]) addEventListener(event, () => this.unlock());
    document.addEventListener("visibilitychange", () => this.audio && this.unlock());
  }

  give(name: keyof typeof SIGNALS): void {
    const { pressSound, lowWarning, vibration } = this.preferences;
    if (name === "low" && !lowWarning) return;
    const [pitch, pattern] = SIGNALS[name];
    if (vibration) navigator.vibrate?.([...pattern]);
    if (name !== "press" || pressSound) this.sound(pitch, pattern);
  }

  private unlock(): void {
    // An iPhone's silent switch mutes a page's tones unless they count as playback.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession) audioSession.type = "playback";
    const Context = window.AudioContext ?? (window as { webkitAudioContext?: typeof AudioContext }).webkitAudioContext;
    if (Context && (!this.audio || this.audio.state === "closed")) this.audio = new Context();
    if (this.audio?.state !== "running") this.audio?.resume().catch(() => {});
  }

  private async sound(pitch: number, pattern: readonly number[]): Promise<void> {
    const { audio } = this;
    if (!audio) return;
    const asked = performance.now();
    if (audio.state !== "running") await audio.resume().catch(() => {});
    if (performance.now() - asked > STALE_MS) return;
    let start = audio.currentTime;
    pattern.forEach((ms, index) => {
      const end = start + ms / 1000;
      if (index % 2 === 0) {
        const [tone, volume] = [audio.createOscillator(), audio.createGain()];
        tone.type = "triangle";
        tone.frequency.value = pitch;
        volume.gain.setValueAtTime(0.6, start);
        volume.gain.linearRampToValueAtTime(0, end);
        tone.connect(volume).connect(audio.destination);
        tone.start(start);
        tone.stop(end);
      }
      start = end;
    });
  }
}
