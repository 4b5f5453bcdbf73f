import type { Position } from "../games/state";

/** What the server lets the solver see so far. */
export interface View {
  /** The first is the one to solve, after the opponent's move. */
  positions: Position[];
  /** The index of the move just found or missed. */
  reached: number;
  /** The solver's right moves, to be sent back with the next. */
  played: string;
  /** Null once the attempt is over, as `solved` is until then. */
  legal: string | null;
  solved: boolean | null;
  headline: string;
  detail: string;
  rating: number | null;
  change: number | null;
  game: string | null;
}

export interface Refusal {
  error: string;
  /** The position has left the trainer, so no move can be judged. */
  gone: boolean;
  /** The squares of a typed promotion that names no piece. */
  promote?: string;
}

export async function judge(sent: Record<string, string | boolean>): Promise<View | Refusal> {
  try {
    const headers = { "Content-Type": "application/json", "X-Requested-With": "fetch" };
    const response = await fetch("/train/answer", { method: "POST", headers, body: JSON.stringify(sent) });
    const body = await response.json();
    return response.ok ? body : { error: body.error, gone: response.status === 404, promote: body.promote };
  } catch {
    return { error: "That did not reach the club's computer. Try again.", gone: false };
  }
}
