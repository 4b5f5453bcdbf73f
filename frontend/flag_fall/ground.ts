import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";

export function groundOn(element: HTMLElement, config: Config): Api {
  const ground = Chessground(element, {
    // The layers for arrows carry an inline style, which the content security policy forbids.
    drawable: { enabled: false, visible: false },
    animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches, duration: 160 },
    ...config,
  });
  // A banner above the board moves it without resizing it, and chessground remembers where it was.
  for (const event of ["mousedown", "touchstart"]) {
    addEventListener(event, () => ground.state.dom.bounds.clear(), { capture: true, passive: true });
  }
  return ground;
}
