"""How long a move appears to take, and how much search the clock can pay for."""

from random import Random

RESERVE_MS = 3_000  # never planned with: it pays for the delays outside the search in a very long game
MOVES_TO_PLAN_FOR = 40
NODES_PER_MS = 12  # well under what an ordinary machine does, so that a slow or busy one keeps up

OPENING_PLIES = 12
OPENING_MS = 1_000
ONLY_MOVE_MS = 400
OBVIOUS_MOVE_MS = 800
THOUGHT_MS = 2_800
LONGEST_MS = 6_000


def allowance_ms(remaining_ms: int, increment_ms: int) -> int:
    """What the clock can spare for an average move."""
    share = max(0, remaining_ms - RESERVE_MS) // MOVES_TO_PLAN_FOR + increment_ms * 2 // 3
    # The increment comes after the move, so it cannot be spent in advance.
    return max(0, min(share, remaining_ms // 8))


def affordable_nodes(allowance: int) -> int:
    return allowance * NODES_PER_MS


def pause_ms(allowance: int, random: Random, *, ply: int, only_move: bool, obvious: bool) -> int:
    """The whole time that a move appears to take: at most twice the allowance, and never over `LONGEST_MS`."""
    if only_move:
        usual = min(ONLY_MOVE_MS, allowance // 2)
    elif obvious:
        usual = min(OBVIOUS_MOVE_MS, allowance * 2 // 3)
    else:
        usual = min(OPENING_MS if ply < OPENING_PLIES else THOUGHT_MS, allowance)
    considered = not (only_move or obvious or ply < OPENING_PLIES)
    variation = random.triangular(0.3, 2, 0.6) if considered else random.uniform(0.7, 1.3)
    return min(round(usual * variation), LONGEST_MS)
