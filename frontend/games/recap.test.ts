import { afterEach, expect, test, vi } from "vitest";
import { rememberResult, showLastResult } from "./recap";
import type { Result, State } from "./state";

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["anna", "Last game: You lost."],
  ["ben", ""],
])("after Anna's loss, the next game of %s says '%s'", (next, said) => {
  const stored = new Map<string, string>();
  const line = { textContent: "" };
  const dataset = { viewer: "anna" };
  vi.stubGlobal("localStorage", { getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) });
  vi.stubGlobal("document", { body: { dataset }, getElementById: () => line });
  rememberResult({ headline: "You lost" } as Result, "white");
  dataset.viewer = next;
  showLastResult({ result: null, positions: [""] } as unknown as State);
  expect(line.textContent).toBe(said);
});
