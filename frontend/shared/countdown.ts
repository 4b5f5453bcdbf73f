import { setText } from "./dom";
import { minutesAndSeconds } from "./time";

const seen = new WeakMap<Element, { value: string; at: number }>();
let haltedAt: number | undefined;

/** Holds every countdown still while the server is away, since it will give that time back. */
export function haltCountdowns(yes: boolean): void {
  haltedAt = yes ? (haltedAt ?? performance.now()) : undefined;
}

/** Each `data-countdown` holds the milliseconds that were left when the server wrote it. */
export function drawCountdowns(): void {
  const now = haltedAt ?? performance.now();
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
