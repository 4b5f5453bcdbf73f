import { keepAwakeWhile } from "../shared/awake";
import { byId } from "../shared/dom";
import { patch, showConnection, startPage } from "../shared/page";
import { Socket } from "../shared/socket";

type WatchMessage = { type: "Parts"; parts: Record<string, string> } | { type: "Full" } | { type: "Pong" };

/** An empty place is held open only while a board follows it. With no board at all, the page says so. */
function arrangeBoards(): void {
  let boardFollows = false;
  for (const place of [...byId("board-grid").children].reverse()) {
    boardFollows ||= place.childElementCount > 0;
    place.toggleAttribute("hidden", !boardFollows);
  }
  byId("board-grid").hidden = byId("when-playing").hidden = !boardFollows;
  byId("when-quiet").hidden = boardFollows;
}

startPage();
// Players wait here for their next game, and would miss it on a sleeping phone.
keepAwakeWhile(() => true);
arrangeBoards();

const socket = new Socket<WatchMessage>("/socket/watch", {
  connected: (yes) => showConnection("watch", yes),
  message(message) {
    if (message.type === "Parts") {
      for (const [id, html] of Object.entries(message.parts)) patch(byId(id), html);
      arrangeBoards();
    } else if (message.type === "Full") {
      socket.stop();
      byId("watch-full").hidden = false;
    }
  },
});
