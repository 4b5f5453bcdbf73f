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
