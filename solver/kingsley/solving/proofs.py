"""Proofs that a position is lost. The verdict `unwinnable` comes from a Proof, and a Proof comes from this file."""

from collections.abc import Iterable
from dataclasses import InitVar, dataclass
from typing import ClassVar

from kingsley.engine.search.common import EXHAUSTED
from kingsley.engine.search.space import Space
from kingsley.game.position import Position
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.table import Table, replay
from kingsley.sat.prover import Refutation
from kingsley.solving.encoding import Start
from kingsley.solving.passes import CompleteSearch, DepthFirst, Pass
from kingsley.solving.results import UNWINNABLE

_SEAL = object()

_ALL_EXAMINED = "Every position that can be reached was examined, and none is won."
_POOLED_GAME_IS_LOST = "No line wins, even if cards could be swapped freely between the foundations and the tableau."
_ALL_FOLLOWED = "Every line was followed until it ran out of moves, or a bound showed that it could no longer win."
_REFUTED = "Every win would satisfy the SAT model's formula, and the SAT solver showed that nothing does."


@dataclass(frozen=True)
class Proof:
    position: Position
    reason: str
    seal: InitVar[object]
    refutation: Refutation | None = None
    verdict: ClassVar[str] = UNWINNABLE

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only a complete search or a refuted formula can make a proof")

    @property
    def prover(self) -> str:
        return "sat" if self.refutation else "search"


def proof_by_search(start: Start, search: Pass, outcome: int, space: Space) -> Proof | None:
    """A proof, if the search that has just ended tried every needed move, dropped no state and filled no array."""
    if not isinstance(search, CompleteSearch) or outcome != EXHAUSTED:
        return None
    if space.meter.is_overrun or space.progress.dropped_states:
        return None
    position = start.position()
    if start.variant.game.builds_on_tableau:
        return Proof(position, _ALL_EXAMINED, _SEAL)
    is_lost_at_once = isinstance(search, DepthFirst) and space.progress.expanded == 0
    return Proof(position, _POOLED_GAME_IS_LOST if is_lost_at_once else _ALL_FOLLOWED, _SEAL)


def proof_by_sat(refutation: Refutation) -> Proof:
    return Proof(refutation.position, _REFUTED, _SEAL, refutation)


def proof_by_cases(start: Position, examined: list[Position], proofs: Iterable[Proof]) -> Proof:
    """A proof from positions that no legal move leads out of, except to one that is proved lost."""
    covered = set(map(up_to_symmetry, [*examined, *(proof.position for proof in proofs)]))
    reached = (replay(position, [move]).position for position in examined for move in Table(position).legal_moves())
    if any(position.is_won for position in examined) or not covered >= set(map(up_to_symmetry, [start, *reached])):
        raise AssertionError(f"the cases do not cover {start}")
    return Proof(start, _ALL_EXAMINED, _SEAL)
