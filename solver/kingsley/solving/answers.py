"""How a search ends, short of a proof."""

from dataclasses import dataclass
from typing import ClassVar

from kingsley.game.table import Move
from kingsley.solving.results import LIMIT_REASONS, UNDECIDED, WINNABLE


@dataclass(frozen=True)
class Win:
    moves: list[Move]
    verdict: ClassVar[str] = WINNABLE
    reason: ClassVar[str] = "Every move was replayed on real piles."


@dataclass(frozen=True)
class Undecided:
    limit: str  # A key of LIMIT_REASONS.
    advice: str = ""
    verdict: ClassVar[str] = UNDECIDED

    @property
    def reason(self) -> str:
        return f"{LIMIT_REASONS[self.limit]} {self.advice}".strip()
