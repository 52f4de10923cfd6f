"""What the SAT model says of a position. No kernel of the engine runs here."""

from kingsley.game.position import Position
from kingsley.game.table import replay
from kingsley.game.validation import check_all_seen
from kingsley.game.variant import variant_of
from kingsley.game.words import counted
from kingsley.sat.model import why_not_covered
from kingsley.sat.process import NoAnswer, decide_apart
from kingsley.sat.prover import Refutation
from kingsley.solving.answers import Undecided, Win
from kingsley.solving.clock import Clock, Report
from kingsley.solving.expansion import confirm_win
from kingsley.solving.proofs import Proof, proof_by_sat

_LIMITS = {NoAnswer.GIVEN_UP: "time", NoAnswer.OUT_OF_MEMORY: "sat memory", NoAnswer.KILLED: "sat killed"}


def ask_sat(position: Position, clock: Clock) -> Win | Proof | Undecided:
    answer = decide_apart(position, gives_up=lambda: clock.has_run_out("Solving the SAT model"))
    if isinstance(answer, NoAnswer):
        return Undecided(_LIMITS[answer])
    if isinstance(answer, Refutation):
        return proof_by_sat(answer)
    confirm_win(replay(position, answer))
    return Win(answer)


def check_loss(position: Position, time_limit: float | None, report: Report | None) -> tuple[bool | None, str]:
    """Whether a position that is said to be lost is lost, or None if that is still open, and the words for it."""
    check_all_seen(position)
    if reason := why_not_covered(variant_of(position)):
        return None, reason
    clock = Clock(report=report)
    clock.start(time_limit)
    answer = ask_sat(position, clock)
    if isinstance(answer, Win):
        return False, f"claims a loss, but `solve --method sat` wins it in {counted(len(answer.moves), 'move')}"
    if isinstance(answer, Undecided):
        return None, f"the loss is not confirmed. {answer.reason}"
    return True, "the SAT model confirms the loss"
