"""This module checks a claim that a position is lost. It asks the plain checker first, and then the SAT model."""

from contextlib import suppress

from kingsley.checking import pool
from kingsley.checking.limits import LimitReached, StateLimit
from kingsley.formats.played_games import Judgement
from kingsley.game.language import translatable
from kingsley.game.position import Position
from kingsley.game.validation import check_all_seen
from kingsley.game.words import counted
from kingsley.sat.model import why_unavailable
from kingsley.solving.budget import Clock, Report
from kingsley.solving.proving.model_turns import ask_sat
from kingsley.solving.proving.proofs import Undecided, Win

_CHECKER_STATES = 30_000  # This many take about two seconds, which is less than the SAT model takes.


def verify_loss(position: Position, time_limit: float | None, report: Report | None) -> Judgement:
    check_all_seen(position)
    clock = Clock(report=report)
    clock.start(time_limit)
    limit = StateLimit(_CHECKER_STATES, lambda: clock.has_run_out(translatable("Playing the pooled game")))
    with suppress(LimitReached):
        if pool.covers(position.variant) and pool.is_lost(position, limit):
            return Judgement(True, "the pooled game confirms the loss", "pool")

    if reason := why_unavailable(position.variant):
        return Judgement(None, reason)
    answer = ask_sat(position, clock)
    if isinstance(answer, Win):
        moves = counted(len(answer.moves), "move")
        return Judgement(False, f"claims a loss, but `solve --method sat` wins it in {moves}")
    if isinstance(answer, Undecided):
        return Judgement(None, f"the loss is not confirmed. {answer.reason}")
    return Judgement(True, "the SAT model confirms the loss", "sat")
