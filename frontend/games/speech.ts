const PIECES: Record<string, string> = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight" };
const SIGNS: Record<string, string> = { x: "takes", "=": "promotes to", "+": "check", "#": "checkmate" };

/** A move in words, for a screen reader. */
export function spoken(san: string): string {
  const tokens = san.match(/O-O-O|O-O|[a-h][1-8]|./g) ?? [];
  const castling: Record<string, string> = { "O-O": "castles kingside", "O-O-O": "castles queenside" };
  return tokens.map((token) => castling[token] ?? PIECES[token] ?? SIGNS[token] ?? token).join(" ");
}
