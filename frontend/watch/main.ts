import { byId } from "../shared/dom";
import { patch, showConnection, startPage } from "../shared/page";
import { Socket } from "../shared/socket";

type WatchMessage = { type: "Parts"; parts: Record<string, string> } | { type: "Full" } | { type: "Pong" };

startPage();

const socket = new Socket<WatchMessage>("/socket/watch", {
  connected: (yes) => showConnection("watch", yes),
  message(message) {
    if (message.type === "Parts") {
      for (const [id, html] of Object.entries(message.parts)) patch(byId(id), html);
    } else if (message.type === "Full") {
      socket.stop();
      byId("watch-full").hidden = false;
    }
  },
});
