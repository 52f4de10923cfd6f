"""What the SAT model says of a position. No kernel runs here."""

from typing import cast

from kingsley.game.position import Position
from kingsley.game.validation import check_all_seen
from kingsley.game.words import counted
from kingsley.sat.model import why_not_covered
from kingsley.sat.process import NoAnswer, Refutation, decide_apart
from kingsley.solving.budget import Clock, Report
from kingsley.solving.proving.proofs import Answer, Proof, Undecided, Win, proof_from

_LIMITS = {NoAnswer.GIVEN_UP: "time", NoAnswer.OUT_OF_MEMORY: "sat memory", NoAnswer.KILLED: "sat killed"}


def ask_sat(position: Position, clock: Clock) -> Answer:
    answer = decide_apart(position, gives_up=lambda: clock.has_run_out("Solving the SAT model"))
    if isinstance(answer, NoAnswer):
        return Undecided(_LIMITS[answer])
    return cast(Proof, proof_from(answer)) if isinstance(answer, Refutation) else Win(position, answer)


def check_loss(position: Position, time_limit: float | None, report: Report | None) -> tuple[bool | None, str]:
    """Whether a position that is said to be lost is lost, or None if that is still open, and the words for it."""
    check_all_seen(position)
    if reason := why_not_covered(position.variant):
        return None, reason
    clock = Clock(report=report)
    clock.start(time_limit)
    answer = ask_sat(position, clock)
    if isinstance(answer, Win):
        return False, f"claims a loss, but `solve --method sat` wins it in {counted(len(answer.moves), 'move')}"
    if isinstance(answer, Undecided):
        return None, f"the loss is not confirmed. {answer.reason}"
    return True, "the SAT model confirms the loss"
