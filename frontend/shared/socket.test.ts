import { beforeEach, expect, test, vi } from "vitest";
import { Socket } from "./socket";

let made = [];
let connected = [];

beforeEach(() => {
  made = [];
  connected = [];
  vi.useFakeTimers();
  vi.clearAllTimers();
  vi.stubGlobal("location", { origin: "http://club.example" });
  vi.stubGlobal("addEventListener", () => {});
  vi.stubGlobal("document", { addEventListener: () => {} });
  vi.stubGlobal(
    "WebSocket",
    class {
      static OPEN = 1;
      readyState = 1;
      send = vi.fn();
      close = vi.fn();
      constructor() {
        made.push(this);
      }
    },
  );
  new Socket("/socket", { message: () => {}, connected: (yes) => connected.push(yes) }, 5000);
  made[0].onopen();
});

test("a quiet socket that answers its ping is kept", () => {
  vi.advanceTimersByTime(5000);
  expect(made[0].send).toHaveBeenCalledWith("ping");
  made[0].onmessage({ data: '{"type":"Pong"}' });
  vi.advanceTimersByTime(4900);
  expect([made.length, connected]).toEqual([1, [true]]);
});

test("a socket that died without closing, as on a change of network, is replaced", () => {
  vi.advanceTimersByTime(9500);
  made[1].onopen();
  expect(made[0].close).toHaveBeenCalled();
  expect(connected).toEqual([true, false, true]);
});

test("a server that accepts and closes at once is tried again ever more slowly, until it answers", () => {
  const refuse = () => {
    const before = made.length;
    made.at(-1).onclose();
    let waited = 0;
    for (; made.length === before; waited += 10) vi.advanceTimersByTime(10);
    made.at(-1).onopen();
    return waited;
  };
  const waits = Array.from({ length: 6 }, refuse);
  made.at(-1).onmessage({ data: '{"type":"State"}' });
  expect(waits.at(-1)).toBeGreaterThanOrEqual(1500);
  expect(refuse()).toBeLessThanOrEqual(300);
});
