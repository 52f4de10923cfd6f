"""Every verdict rests on one of these classes. `winnable` comes from a Win, and `unwinnable` from a Proof.

Making a Win replays its moves on real piles. A Proof can be made only by the three functions here, from evidence.
"""

from collections.abc import Callable, Iterable
from dataclasses import InitVar, dataclass, replace
from typing import ClassVar

from kingsley.game.language import tr, translatable
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after, position_on, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.table import Table
from kingsley.kernels.search.slices import EXHAUSTED
from kingsley.sat.process import Refutation
from kingsley.solving.proving.passes import CompleteSearch
from kingsley.solving.proving.searcher import PassReport
from kingsley.solving.results import LIMIT_REASONS, UNDECIDED, UNWINNABLE, WINNABLE

_SEAL = object()

_ALL_EXAMINED = translatable("Every position that can be reached was examined, and none is won.")
_ALL_FOLLOWED = translatable(
    "Every line was followed until it ran out of moves, or a bound showed that it could no longer win."
)
_EVEN_UNRESTRICTED = translatable("It is lost even without the restrictions.")
_REFUTED = translatable("Every win would satisfy the SAT model's formula, and the SAT solver showed that nothing does.")


@dataclass(frozen=True)
class Proof:
    position: Position
    reason: str
    seal: InitVar[object]  # Only this module has the right one.
    refutation: Refutation | None = None
    verdict: ClassVar[str] = UNWINNABLE

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only a complete search or a refuted formula can make a proof")

    @property
    def prover(self) -> str:
        return "sat" if self.refutation else "search"


def proof_from(report: PassReport | Refutation) -> Proof | None:
    """A pass proves a loss if it tried every needed move, ran out of states, dropped none and filled no array."""
    if isinstance(report, Refutation):
        return Proof(report.position, tr(_REFUTED), _SEAL, report)
    if not isinstance(report, PassReport):
        raise TypeError(f"{report!r} proves nothing")
    if not (isinstance(report.search, CompleteSearch) and report.outcome == EXHAUSTED and report.is_whole):
        return None
    has_bounds = report.start.variant.game.has_cells
    return Proof(report.start.position(), tr(_ALL_FOLLOWED if has_bounds else _ALL_EXAMINED), _SEAL)


def proof_from_unrestricted(position: Position, proof: Proof) -> Proof:
    """Restrictions only remove moves, so what is lost without them is lost with them."""
    if proof.position != without_restrictions(position):
        raise AssertionError(f"a proof for {proof.position} says nothing of {position}")
    return Proof(position, f"{tr(_EVEN_UNRESTRICTED)} {proof.reason}", _SEAL)


def without_restrictions(position: Position) -> Position:
    return replace(position, rules=position.variant.unrestricted.rules_name)


def proof_by_cases(start: Position, examined: list[Position], proofs: Iterable[Proof]) -> Proof:
    """The start is lost if every move from the examined positions leads to another of them, or to a proved loss."""
    cases = [*examined, *(proof.position for proof in proofs)]
    reached = [position_after(position, [move]) for position in examined for move in table_of(position).legal_moves()]
    is_covered = set(map(up_to_symmetry, cases)) >= set(map(up_to_symmetry, [start, *reached]))
    if not is_covered or any(position.is_won for position in examined):
        raise AssertionError(f"the cases do not cover {start}")
    return Proof(start, tr(_ALL_EXAMINED), _SEAL)


class Win:
    """Making one replays its moves. A function may choose them one at a time, from the table that they are made on."""

    verdict: ClassVar[str] = WINNABLE

    def __init__(self, position: Position, moves: Iterable[Move] | Callable[[Table], Iterable[Move]]) -> None:
        table = table_of(position)
        replayed = []
        for move in moves(table) if callable(moves) else moves:
            table.make(move)
            replayed.append(move)
        if not table.is_won:  # This shows a fault in a prover, which must not pass for a verdict.
            raise AssertionError(f"a winning line ends in {position_on(table)}")
        self.position = position
        self.moves = tuple(replayed)

    @property
    def reason(self) -> str:
        return tr("Every move was replayed on real piles.")


@dataclass(frozen=True)
class Undecided:
    limit: str  # It is a key of LIMIT_REASONS.
    advice: str = ""
    verdict: ClassVar[str] = UNDECIDED

    @property
    def reason(self) -> str:
        return f"{tr(LIMIT_REASONS[self.limit])} {self.advice}".strip()


Answer = Win | Proof | Undecided
