"""What a verdict rests on. `unwinnable` comes from a Proof, and `winnable` from a Win, which replays its moves."""

from collections.abc import Callable, Iterable
from dataclasses import InitVar, dataclass, replace
from typing import ClassVar

from kingsley.engine.search.common import EXHAUSTED
from kingsley.game.language import tr, translatable
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after, position_on, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.table import Table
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
    seal: InitVar[object]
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
    return Proof(
        report.start.position(), tr(_ALL_FOLLOWED if report.start.variant.game.has_cells else _ALL_EXAMINED), _SEAL
    )


def proof_by_freer_game(position: Position, proof: Proof) -> Proof:
    """Restrictions only remove moves, so what is lost without them is lost with them."""
    if proof.position != replace(position, rules=position.variant.unrestricted.rules_name):
        raise AssertionError(f"a proof for {proof.position} says nothing of {position}")
    return Proof(position, f"{tr(_EVEN_UNRESTRICTED)} {proof.reason}", _SEAL)


def proof_by_cases(start: Position, examined: list[Position], proofs: Iterable[Proof]) -> Proof:
    """A proof from positions that no legal move leads out of, except to one that is proved lost."""
    covered = set(map(up_to_symmetry, [*examined, *(proof.position for proof in proofs)]))
    reached = (position_after(position, [move]) for position in examined for move in table_of(position).legal_moves())
    if any(position.is_won for position in examined) or not covered >= set(map(up_to_symmetry, [start, *reached])):
        raise AssertionError(f"the cases do not cover {start}")
    return Proof(start, tr(_ALL_EXAMINED), _SEAL)


class Win:
    """Making one replays its moves. They may be chosen one at a time, from the table on which they are replayed."""

    verdict: ClassVar[str] = WINNABLE

    def __init__(self, position: Position, moves: Iterable[Move] | Callable[[Table], Iterable[Move]]) -> None:
        table, made = table_of(position), []
        for move in moves(table) if callable(moves) else moves:
            table.make(move)
            made.append(move)
        if not table.is_won:  # A fault in a prover, which must not pass for a verdict.
            raise AssertionError(f"a winning line ends in {position_on(table)}")
        self.position, self.moves = position, tuple(made)

    @property
    def reason(self) -> str:
        return tr("Every move was replayed on real piles.")


@dataclass(frozen=True)
class Undecided:
    limit: str  # A key of LIMIT_REASONS.
    advice: str = ""
    verdict: ClassVar[str] = UNDECIDED

    @property
    def reason(self) -> str:
        return f"{tr(LIMIT_REASONS[self.limit])} {self.advice}".strip()


Answer = Win | Proof | Undecided
