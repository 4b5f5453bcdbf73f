import { setText } from "./dom";
import { minutesAndSeconds } from "./time";

const seen = new WeakMap<Element, { value: string; at: number }>();

/** Each `data-countdown` holds the milliseconds that were left when the server wrote it. */
export function drawCountdowns(): void {
  const now = performance.now();
  for (const element of document.querySelectorAll<HTMLElement>("[data-countdown]")) {
    const value = element.dataset.countdown ?? "0";
    let start = seen.get(element);
    if (start?.value !== value || "still" in element.dataset) {
      start = { value, at: now };
      seen.set(element, start);
    }
    setText(element, minutesAndSeconds(Math.ceil(Math.max(0, Number(value) - (now - start.at)) / 1000)));
  }
}
