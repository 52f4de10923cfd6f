"""Whether a player who could not see the stock lost by luck, or could have known better."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.coaching.advice import advise, chances
from kingsley.coaching.gestures import first_gesture
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after, positions_along
from kingsley.game.symmetry import without_returns
from kingsley.game.unseen import with_certain_cards, with_stock_unseen
from kingsley.game.words import chance_phrase, listed
from kingsley.solving.bridge.commitments import stage_of
from kingsley.solving.engine import Engine
from kingsley.solving.results import UNWINNABLE

_PLAIN_MISTAKE = 0.05  # Of the chance of winning.
_OWN_SHARE = 0.25  # Of the fall from the best chance. With this much, the cards are not all to blame.


class Foresight(NamedTuple):
    is_foreseeable: bool
    words: str
    win: tuple[Move, ...] | None = None  # One that follows the hint.


class _Choice(NamedTuple):
    """A move beside the hint, as both looked without seeing the stock."""

    number: int
    plan: Sequence[Move]
    best: float
    own: float

    @property
    def cost(self) -> float:
        return self.best - self.own


def foresight(engine: Engine, positions: Sequence[Position], moves: Sequence[Move], stops: Sequence[int]) -> Foresight:
    """`stops` index the moves that could not be taken back, and their positions. The last of them lost the game."""
    *earlier, losing = stops
    position, move = positions[losing], moves[losing]
    if not with_certain_cards(with_stock_unseen(position)).has_unseen_cards:
        return Foresight(True, "It could have been foreseen: no card was in doubt.")
    last = _weighed(engine, position, move, losing + 1)
    win, fair = None, f"Without seeing the stock, the move left a chance of {chance_phrase(last.own)}"
    if last.plan[0] == move:
        excuse = "Without seeing the stock, the hint would have been the same move."
    else:
        start = _to_commitment(position, last.plan)
        after_hint = engine.solve(position_after(position, start))
        win = None if after_hint.moves is None else without_returns(position, (*start, *after_hint.moves))
        excuse = f"{fair}, and no other looked much better."
        if last.cost >= _PLAIN_MISTAKE:
            fair += f", against {chance_phrase(last.best)} for the hint, {listed(first_gesture(start), 'and then')}"
            if after_hint.verdict != UNWINNABLE:
                return Foresight(True, f"It could have been foreseen. {fair}.", win)
            excuse = f"{fair}, but on this deal that loses too."
    had_fallen = last.own < 1 - _OWN_SHARE  # If not, the cards took the rest, whatever came before.
    choices = (_weighed(engine, positions[count], moves[count], count + 1) for count in earlier)
    if had_fallen and (blame := _own_fall([*choices, last])):
        return Foresight(True, blame, win)
    return Foresight(False, f"It was bad luck. {excuse}", win)


def _weighed(engine: Engine, position: Position, move: Move, number: int) -> _Choice:
    engine.check_in("Weighing the moves")
    shown = with_stock_unseen(position)
    plan = advise(engine.expert, shown)[0]
    best, *others = chances(engine.expert, shown, list(dict.fromkeys([plan[0], move])))
    return _Choice(number, plan, best, min([best, *others]))


def _to_commitment(position: Position, plan: Sequence[Move]) -> tuple[Move, ...]:
    """Until then, a plan keeps any win, since all of it can be undone. After its end comes a turn."""
    line, now = (*plan, TURN), stage_of(position)
    stages = map(stage_of, positions_along(position, line))
    return line[: next(count for count, stage in enumerate(stages) if stage != now)]


def _own_fall(choices: list[_Choice]) -> str | None:
    """The words for it, if the moves account for much of the fall. A move's cost is averaged over all cards to come."""
    peak = max(choices, key=lambda choice: choice.best)
    since = choices[choices.index(peak) :]
    if sum(choice.cost for choice in since) < max(_OWN_SHARE * peak.best, _PLAIN_MISTAKE):
        return None
    worst = max(since, key=lambda choice: choice.cost)
    return (
        f"The play is to blame, and not just the cards. Without seeing the stock, the chance was"
        f" {chance_phrase(peak.best)} before move {peak.number}, and {chance_phrase(since[-1].own)} after move"
        f" {since[-1].number}. Move {worst.number} cost the most: it left {chance_phrase(worst.own)}, against"
        f" {chance_phrase(worst.best)} for the hint, {listed(first_gesture(worst.plan), 'and then')}."
    )
