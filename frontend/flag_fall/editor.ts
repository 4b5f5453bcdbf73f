// Keeps the board and the box in step. Only the box is sent, and only the server says whether it is legal.
import { byId } from "../shared/dom";
import { SetupBoard } from "./setup-board";

const FEN = /^(?:[1-8kqrbnp]{1,8}\/){7}[1-8kqrbnp]{1,8}(?:\s|$)/i;

/** Kept with the page's entry in the history, since the browser restores neither the board nor the box on Back. */
interface Draft {
  text: string;
  flagged: string;
  isTurnGiven: boolean;
}

export function offerEditor(): void {
  for (const id of ["editor", "rights"]) byId(id).hidden = false;
  const box = byId<HTMLTextAreaElement>("position");
  const [turn, passant] = [byId<HTMLSelectElement>("turn"), byId<HTMLSelectElement>("passant")];
  const castlings = [...byId("castling").querySelectorAll("input")];
  const presets = [...byId("editor").querySelectorAll<HTMLElement>("[data-position]")];
  const board = new SetupBoard(write);
  const form = byId<HTMLFormElement>("question");
  const flagged = form.elements.namedItem("flagged") as RadioNodeList;
  let counters = "";
  // A flag falls on the side to move, so that follows the flag until it is chosen or comes with a FEN.
  let isTurnGiven = false;

  function followFlag(): void {
    if (!isTurnGiven && flagged.value) turn.value = flagged.value.charAt(0);
  }

  function keep(): void {
    const draft: Draft = { text: box.value, flagged: flagged.value, isTurnGiven };
    history.replaceState({ draft }, "");
  }

  function offerCastling(): void {
    for (const castling of castlings) {
      castling.disabled = !castling.dataset.needs?.split(";").every((piece) => board.has(piece));
      if (castling.disabled) castling.checked = false;
    }
  }

  function draw(fen: string): void {
    const [placement = "", side, rights = "", square = "", ...rest] = fen.split(/\s+/);
    board.placement = placement;
    turn.value = side?.toLowerCase() === "b" ? "b" : "w";
    passant.value = /^[a-h]/.exec(square)?.[0] ?? "";
    for (const castling of castlings) castling.checked = rights.includes(castling.value);
    counters = /^\d+ \d+/.exec(rest.join(" "))?.[0] ?? "0 1";
    offerCastling();
  }

  function write(): void {
    offerCastling();
    const rights = castlings.map(({ checked, value }) => (checked ? value : "")).join("");
    const square = passant.value && passant.value + (turn.value === "w" ? 6 : 3);
    box.value = `${board.placement} ${turn.value} ${rights || "-"} ${square || "-"} ${counters}`;
    checkBox();
    keep();
  }

  function checkBox(): void {
    const text = box.value.trim();
    byId("not-drawn").hidden = !text || FEN.test(text);
    // Not `maxlength`, which would cut a long game short without a word.
    box.setCustomValidity(text.length > Number(box.dataset.longest) ? (box.dataset.tooLong ?? "") : "");
  }

  function read(): void {
    isTurnGiven = FEN.test(box.value.trim());
    if (isTurnGiven) draw(box.value.trim());
    followFlag();
    checkBox();
  }

  box.addEventListener("input", read);
  box.addEventListener("change", keep);
  form.addEventListener("submit", keep);
  turn.addEventListener("change", () => {
    isTurnGiven = true;
  });
  byId("rights").addEventListener("change", write);
  for (const side of flagged) {
    side.addEventListener("change", () => {
      followFlag();
      if (!isTurnGiven && FEN.test(box.value.trim())) write();
      else keep();
    });
  }
  for (const preset of presets) {
    preset.addEventListener("click", () => {
      draw(preset.dataset.position ?? "");
      isTurnGiven = false;
      followFlag();
      write();
    });
  }
  const draft: Draft | undefined = history.state?.draft;
  if (draft) [box.value, flagged.value] = [draft.text, draft.flagged];
  draw(presets[0]?.dataset.position ?? "");
  read();
  if (draft) isTurnGiven = draft.isTurnGiven;
}
