"""These classes are what the solver and the players tell users.

Pickles name this module, and importing it does not load the kernels.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kingsley.game.drawn import DrawnInNotebooks
from kingsley.game.explanation import Explanation
from kingsley.game.language import translatable
from kingsley.game.position import Position, piles_of

WINNABLE, UNWINNABLE, UNDECIDED = "winnable", "unwinnable", "undecided"
WON, LOST = "won", "lost"  # The verdicts of players who cannot see the stock.
GRADES = translatable("easy"), translatable("medium"), translatable("hard")
DEFAULT_ALTERNATIVES, DEFAULT_FINDS = 3, 10
# The reason for an undecided verdict, by the limit that ended the search.
LIMIT_REASONS = {
    "nodes": translatable("The search used up its nodes, so the game may be either."),
    "time": translatable("The search ran out of time, so the game may be either."),
    "memory": translatable("The search ran out of memory, so the game may be either."),
    "conflicts": translatable("The SAT model reached its limit of work, so the game may be either."),
    "sat memory": translatable("The SAT model's process ran out of memory, so the game may be either."),
    "sat killed": translatable(
        "The SAT model's process was killed, perhaps for lack of memory, so the game may be either."
    ),
}


@dataclass(frozen=True)
class Furthest:
    """This is the best line that was found in a game that is not won."""

    moves: tuple[str, ...]
    cards_left: int  # Not on the foundations after them.


@dataclass(frozen=True)
class Solution(DrawnInNotebooks):
    position: Position
    verdict: str  # "winnable", "unwinnable" or "undecided".
    moves: tuple[str, ...] | None  # Replayed on real piles. None without a win.
    nodes: int
    seconds: float
    reason: str  # How the verdict was reached, or which limit ended the search and what to try next.
    proof: str | None = None  # Who proved the game unwinnable: "search" or "sat".
    at_least: int | None = None  # For a win that was asked to be shortest: no win has fewer moves.
    furthest: Furthest | None = None  # Only if it was asked for.

    @property
    def explanation(self) -> Explanation | None:
        """Say why the game is lost, in cards, where that can be said.

        It takes a search, so it is found when it is read.
        """
        from kingsley.checking.explaining import explain_loss  # Late, so that reading a result does not load NumPy.

        return explain_loss(self.position) if self.verdict == UNWINNABLE else None

    def to_json(self) -> dict[str, Any]:
        """Return the record that `solve --json` prints. A position has no seed: the command fills that in."""
        explanation, furthest = self.explanation, self.furthest
        return {
            "seed": None,
            "position": self.position.to_json(),
            "verdict": self.verdict,
            "moves": None if self.moves is None else list(self.moves),
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "reason": self.reason,
            "proof": self.proof,
            "at_least": self.at_least,
            "explanation": explanation and explanation.to_json(),
            "furthest": furthest and {"moves": list(furthest.moves), "cards_left": furthest.cards_left},
        }


class Alternative(NamedTuple):
    move: str
    chance: float | None  # As a hint's.


@dataclass(frozen=True)
class Hint:
    move: str | None  # None when the game is won, proved lost or out of useful moves.
    reason: str
    verdict: str | None  # None if unseen cards can lie more than one way.
    chance: float | None = None  # Of winning after the move: 1 or 0 if proved, None if undecided, else an estimate.
    alternatives: tuple[Alternative, ...] = ()  # Best first.
    moves: tuple[str, ...] = ()  # The move and, if it is a transfer, the rest up to the move that it prepares.
    position: Position | None = field(default=None, repr=False, compare=False)  # What it is a hint for.
    warnings: tuple[str, ...] = ()  # Reasons to doubt that the position is the player's.

    def to_json(self) -> dict[str, Any]:
        """Return the record that `hint --json` prints."""
        record: dict[str, Any] = {"move": self.move, "reason": self.reason}
        record |= {"verdict": self.verdict} if self.verdict else {}
        if self.position is None:
            return record
        record |= {"chance": self.chance, "moves": list(self.moves)}
        record["alternatives"] = [other._asdict() for other in self.alternatives]
        sizes = {str(pile): len(cards) for pile, cards in piles_of(self.position).items()}
        return record | {
            "game": self.position.game,
            "rules": self.position.rules,
            "sizes": sizes,
            "warnings": list(self.warnings),
        }


class DealResult(NamedTuple):
    """This is one player's result on one seeded deal."""

    seed: int
    verdict: str
    nodes: int
