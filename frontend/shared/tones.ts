/** A pitch in hertz and a length in milliseconds. A pitch of 0 is a rest. */
export type Note = readonly [pitch: number, ms: number];

export interface Voice {
  volume: number;
  /** A linear fade rings like a buzzer, and an exponential one knocks. */
  fade: "linear" | "exponential";
  /** Notes that the browser holds back for longer than this are dropped, since they would only confuse. */
  staleMs: number;
  /** An iPhone's silent switch mutes a page's tones unless they count as playback. */
  ignoresSilentSwitch?: boolean;
}

/** Synthesises short tones, so that there are no sound files to load. */
export class Tones {
  private audio: AudioContext | undefined;

  constructor(private readonly voice: Voice) {
    // Browsers let sound start only from a gesture, and a call or a locked screen can stop it again.
    for (const event of ["pointerup", "touchend", "keydown", "keyup"]) addEventListener(event, () => this.resume());
    document.addEventListener("visibilitychange", () => this.audio && this.resume());
  }

  async play(notes: readonly Note[]): Promise<void> {
    const asked = performance.now();
    if (this.audio?.state !== "running") await this.resume();
    const { audio, voice } = this;
    if (!audio || performance.now() - asked > voice.staleMs) return;
    let start = audio.currentTime;
    for (const [pitch, ms] of notes) {
      const end = start + ms / 1000;
      if (pitch) {
        const [tone, volume] = [audio.createOscillator(), audio.createGain()];
        tone.type = "triangle";
        tone.frequency.value = pitch;
        volume.gain.setValueAtTime(voice.volume, start);
        volume.gain[`${voice.fade}RampToValueAtTime`](0.001, end);
        tone.connect(volume).connect(audio.destination);
        tone.start(start);
        tone.stop(end);
      }
      start = end;
    }
  }

  private async resume(): Promise<void> {
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession && this.voice.ignoresSilentSwitch) audioSession.type = "playback";
    const Context = window.AudioContext ?? (window as { webkitAudioContext?: typeof AudioContext }).webkitAudioContext;
    if (Context && (!this.audio || this.audio.state === "closed")) this.audio = new Context();
    if (this.audio?.state !== "running") await this.audio?.resume().catch(() => {});
  }
}
