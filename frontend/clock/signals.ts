import { Tones } from "../shared/tones";
import type { Preferences } from "./memory";

/** Pitch in hertz, then alternating lengths of sound and silence in milliseconds, which also serve to vibrate. */
const SIGNALS = {
  press: [520, [35]],
  low: [880, [90, 70, 90]],
  flag: [660, [320, 110, 320, 110, 600]],
} as const;

export class Signals {
  private readonly tones = new Tones({ volume: 0.6, fade: "linear", staleMs: 1000, ignoresSilentSwitch: true });

  constructor(private readonly preferences: Preferences) {}

  give(name: keyof typeof SIGNALS): void {
    const { pressSound, lowWarning, vibration } = this.preferences;
    if (name === "low" && !lowWarning) return;
    const [pitch, pattern] = SIGNALS[name];
    if (vibration) navigator.vibrate?.([...pattern]);
    if (name !== "press" || pressSound) this.tones.play(pattern.map((ms, index) => [index % 2 ? 0 : pitch, ms]));
  }
}
