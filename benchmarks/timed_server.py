"""`flagfall`, with two more addresses that start and stop a watch on how long the event loop is held."""

import asyncio
import time

from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

START, STOP = "/loop-watch/start", "/loop-watch/stop"
TICK_SECONDS = 0.002


class LoopWatch:
    """Keeps the longest gap between two ticks of a timer, by the wall and in CPU time of the loop's own thread."""

    def __init__(self) -> None:
        self._cpu, self._wall = time.thread_time(), time.perf_counter()
        self._longest = {"cpu_ms": 0.0, "wall_ms": 0.0}
        self._tick()

    def stop(self) -> dict[str, float]:
        self._timer.cancel()
        self._note_gap()
        return self._longest

    def _tick(self) -> None:
        self._note_gap()
        self._timer = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)

    def _note_gap(self) -> None:
        cpu, wall = time.thread_time(), time.perf_counter()
        for name, gap in ("cpu_ms", cpu - self._cpu), ("wall_ms", wall - self._wall):
            self._longest[name] = max(self._longest[name], gap * 1000)
        self._cpu, self._wall = cpu, wall


def main() -> None:
    # Each worker process imports this file again, and needs none of these.
    from flagfall import cli
    from flagfall.web.server.guard import Guard

    guard, watches = Guard.__call__, list[LoopWatch]()

    async def watched(self: Guard, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] == START:
            watches.append(LoopWatch())
            await JSONResponse({})(scope, receive, send)
        elif scope["path"] == STOP:
            await JSONResponse(watches.pop().stop())(scope, receive, send)
        else:
            await guard(self, scope, receive, send)

    Guard.__call__ = watched  # type: ignore[method-assign]
    cli.main()


if __name__ == "__main__":
    main()
