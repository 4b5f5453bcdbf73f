// Keeps the board and the box in step. Only the box is sent, and only the server says whether it is legal.
import { byId } from "../shared/dom";
import { SetupBoard } from "./setup-board";

const FEN = /^(?:[1-8kqrbnp]{1,8}\/){7}[1-8kqrbnp]{1,8}(?:\s|$)/i;

export function offerEditor(): void {
  for (const id of ["editor", "rights"]) byId(id).hidden = false;
  const box = byId<HTMLTextAreaElement>("position");
  const [turn, passant] = [byId<HTMLSelectElement>("turn"), byId<HTMLSelectElement>("passant")];
  const castlings = [...byId("castling").querySelectorAll("input")];
  const presets = [...byId("editor").querySelectorAll<HTMLElement>("[data-position]")];
  const board = new SetupBoard(write);
  let counters = "";

  function offerCastling(): void {
    for (const castling of castlings) {
      castling.disabled = !castling.dataset.needs?.split(";").every((piece) => board.has(piece));
      if (castling.disabled) castling.checked = false;
    }
  }

  function draw(fen: string): void {
    const [placement = "", side, rights = "", square = "", halfMoves = "0", move = "1"] = fen.split(/\s+/);
    board.placement = placement;
    turn.value = side === "b" ? "b" : "w";
    passant.value = /^[a-h]/.exec(square)?.[0] ?? "";
    for (const castling of castlings) castling.checked = rights.includes(castling.value);
    counters = `${halfMoves} ${move}`;
    offerCastling();
  }

  function write(): void {
    offerCastling();
    const rights = castlings.map(({ checked, value }) => (checked ? value : "")).join("");
    const square = passant.value && passant.value + (turn.value === "w" ? 6 : 3);
    box.value = `${board.placement} ${turn.value} ${rights || "-"} ${square || "-"} ${counters}`;
    checkBox();
  }

  function checkBox(): void {
    const text = box.value.trim();
    byId("not-drawn").hidden = !text || FEN.test(text);
    // Not `maxlength`, which would cut a long game short without a word.
    box.setCustomValidity(text.length > Number(box.dataset.longest) ? (box.dataset.tooLong ?? "") : "");
  }

  function read(): void {
    if (FEN.test(box.value.trim())) draw(box.value.trim());
    checkBox();
  }

  box.addEventListener("input", read);
  byId("rights").addEventListener("change", write);
  for (const preset of presets) {
    preset.addEventListener("click", () => {
      draw(preset.dataset.position ?? "");
      write();
    });
  }
  draw(presets[0]?.dataset.position ?? "");
  read();
}
