/** `h:mm:ss` or `m:ss`. */
export function minutesAndSeconds(wholeSeconds: number): string {
  const two = (value: number) => String(value).padStart(2, "0");
  const hours = Math.floor(wholeSeconds / 3600);
  const minutes = Math.floor(wholeSeconds / 60) % 60;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(wholeSeconds % 60)}`;
}

export const TENTHS_UNDER_MS = 10_000;

/** Rounds down, so that a clock never shows time that the player does not have. */
export function clockText(ms: number): string {
  const left = Math.max(0, ms);
  return left < TENTHS_UNDER_MS ? (Math.floor(left / 100) / 10).toFixed(1) : minutesAndSeconds(Math.floor(left / 1000));
}
