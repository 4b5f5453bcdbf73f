// A setting as the query of the page's address.
import { INCREMENT_TIMES } from "./rules/engine";
import type { Setting } from "./rules/game";

export type Named = Omit<Setting, "control">;

export function namedByAddress(): Named | undefined {
  const query = new URLSearchParams(location.search);
  // An unescaped plus arrives as a space.
  const text = query.get("tc")?.replace(/^([\d.]+) ([\d.]+)$/, "$1+$2");
  if (!text) return undefined;
  const increment = INCREMENT_TIMES.find((time) => time === query.get("increment")) ?? "before";
  return { text, increment, oneFigure: query.get("delay") === "figure", name: query.get("name")?.slice(0, 40) ?? "" };
}

export function addressOf({ text, increment, oneFigure, name }: Named): string {
  const address = new URL(location.pathname, location.href);
  address.searchParams.set("tc", text);
  if (increment !== "before") address.searchParams.set("increment", increment);
  if (oneFigure) address.searchParams.set("delay", "figure");
  if (name) address.searchParams.set("name", name);
  return address.href;
}

export function showInAddress(setting: Setting): void {
  try {
    history.replaceState(history.state, "", addressOf(setting));
  } catch {
    // Some browsers refuse this for a file, where the stored game is enough.
  }
}
