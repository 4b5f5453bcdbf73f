const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const ANSWER_WITHIN_MS = 4000;
const REFUSAL_WITHIN_MS = 2500;

export interface Listener<Message> {
  message(message: Message): void;
  connected(yes: boolean): void;
  /** Hears whether the server is known to be stopped, and its clocks with it. */
  away?(yes: boolean): void;
}

/**
 * A computer that refuses at once has no server running, and a proxy or a held server answers with an error.
 *
 * Silence proves nothing: it is what a player gets whose own Wi-Fi has died, and whose clock runs on.
 */
async function isServerAway(): Promise<boolean> {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), REFUSAL_WITHIN_MS);
  try {
    return (await fetch("/healthz", { cache: "no-store", signal: request.signal })).status >= 500;
  } catch {
    return navigator.onLine && !request.signal.aborted;
  } finally {
    clearTimeout(timer);
  }
}

/** A web socket that comes back by itself, also when the network changed under it and it never heard it close. */
export class Socket<Message extends { type: string }> {
  private socket: WebSocket | undefined;
  private timer: number | undefined;
  private retryMs = FIRST_RETRY_MS;
  private awaitingAnswer = false;
  private stopped = false;
  private messages = 0;

  constructor(
    private readonly path: string,
    private readonly listener: Listener<Message>,
    private readonly quietMs = 10_000,
  ) {
    this.connect();
    // A phone's timers stand still while it sleeps, so what the page shows on waking may be old.
    addEventListener("online", () => this.connect());
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    addEventListener("pagehide", () => this.drop());
    addEventListener("pageshow", (event) => event.persisted && this.connect());
  }

  /** Returns whether it could be sent. */
  send(message: object | string): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(typeof message === "string" ? message : JSON.stringify(message));
    if (!this.awaitingAnswer) this.expectAnswer();
    return true;
  }

  stop(): void {
    this.stopped = true;
    this.drop();
  }

  private connect(): void {
    if (this.stopped) return;
    this.drop();
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + this.path);
    this.socket = socket;
    this.expectAnswer();
    socket.onopen = () => {
      this.heard();
      this.listener.connected(true);
    };
    socket.onmessage = (event) => {
      // Not on opening: a server that has lost its database accepts a socket, and closes it at once.
      this.retryMs = FIRST_RETRY_MS;
      this.heard();
      this.messages++;
      this.listener.away?.(false);
      const message = JSON.parse(event.data);
      if (message.type !== "Gone") return this.listener.message(message);
      // What the page shows is now hidden, and loading it again says so.
      this.stop();
      location.reload();
    };
    socket.onclose = () => this.lost();
  }

  private heard(): void {
    this.awaitingAnswer = false;
    this.after(this.quietMs, () => this.send("ping") || this.lost());
  }

  private expectAnswer(): void {
    this.awaitingAnswer = true;
    this.after(ANSWER_WITHIN_MS, () => this.lost());
  }

  private lost(): void {
    this.drop();
    this.listener.connected(false);
    if (this.listener.away) this.lookForServer();
    this.after(this.retryMs * (0.5 + Math.random() / 2), () => this.connect());
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }

  private async lookForServer(): Promise<void> {
    const before = this.messages;
    const isAway = await isServerAway();
    if (this.messages === before) this.listener.away?.(isAway);
  }

  private drop(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
