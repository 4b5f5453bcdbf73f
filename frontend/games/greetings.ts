import { byId, toast } from "../shared/dom";
import type { Send } from "./state";

/** The ready-made greetings. The words are the page's own: the server sends only which one it is. */
export class Greetings {
  private readonly menu = document.getElementById("greetings") as HTMLDetailsElement | null;

  constructor(send: Send) {
    const { menu } = this;
    if (!menu) return;
    menu.addEventListener("click", (event) => {
      const greeting = (event.target as Element).closest("button")?.value;
      if (!greeting) return;
      send({ type: "Greet", greeting });
      menu.open = false;
      menu.querySelector("summary")?.focus({ preventScroll: true });
    });
    const mute = byId<HTMLInputElement>("mute");
    mute.addEventListener("change", () => {
      if (!send({ type: "Mute", yes: mute.checked })) mute.checked = !mute.checked;
    });
  }

  get areOffered(): boolean {
    return this.menu !== null;
  }

  show(greeting: string, isMine: boolean): void {
    const words = [...(this.menu?.querySelectorAll("button") ?? [])].find((button) => button.value === greeting);
    if (words) toast(`${isMine ? "You said" : "Your opponent says"}: ${words.textContent}`);
  }
}
