"""Checks a claim that a position is lost: by the plain pooled game, and where that cannot tell, by the SAT model."""

from contextlib import suppress

from kingsley.checking.patience import OutOfPatience, Patience
from kingsley.checking.pool import is_lost
from kingsley.formats.played_games import Judgement
from kingsley.game.language import translatable
from kingsley.game.position import Position
from kingsley.game.validation import check_all_seen
from kingsley.game.words import counted
from kingsley.sat.model import why_not_covered
from kingsley.solving.budget import Clock, Report
from kingsley.solving.proving.proofs import Undecided, Win
from kingsley.solving.proving.provers import ask_sat

_POOLED_STATES = 30_000  # About two seconds, which is less than the SAT model takes.


def check_loss(position: Position, time_limit: float | None, report: Report | None) -> Judgement:
    check_all_seen(position)
    if reason := why_not_covered(position.variant):
        return Judgement(None, reason)
    clock = Clock(report=report)
    clock.start(time_limit)
    with suppress(OutOfPatience):
        if is_lost(
            position, Patience(_POOLED_STATES, lambda: clock.has_run_out(translatable("Playing the pooled game")))
        ):
            return Judgement(True, "the pooled game confirms the loss", "pool")
    answer = ask_sat(position, clock)
    if isinstance(answer, Win):
        moves = counted(len(answer.moves), "move")
        return Judgement(False, f"claims a loss, but `solve --method sat` wins it in {moves}")
    if isinstance(answer, Undecided):
        return Judgement(None, f"the loss is not confirmed. {answer.reason}")
    return Judgement(True, "the SAT model confirms the loss", "sat")
