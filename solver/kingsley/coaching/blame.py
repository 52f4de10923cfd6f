"""This module says whether a player who could not see the stock lost by bad luck, or could have known better."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.coaching.explanations import plan_in_words
from kingsley.coaching.turning_points import GameChances
from kingsley.coaching.weighing import CLEAR_MISTAKE, Choice
from kingsley.game.language import tr
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after
from kingsley.game.symmetry import without_returns
from kingsley.game.unseen import with_certain_cards
from kingsley.game.words import chance_phrase
from kingsley.solving.engine import Engine
from kingsley.solving.results import UNWINNABLE

_OWN_SHARE = 0.25  # If her moves gave up this much of the best chance, the cards are not all to blame.


class Blame(NamedTuple):
    is_foreseeable: bool
    words: str
    win: tuple[Move, ...] | None = None  # This win begins with the hint, in place of the losing move.
    costliest: int | None = None  # If the words blame the play, they blame the move at this index most.


def assign_blame(engine: Engine, game: GameChances, irreversible: Sequence[int]) -> Blame:
    """`irreversible` has the indexes of the moves that could not be taken back. The last of them lost the game."""
    losing = irreversible[-1]
    position = game.positions[losing]

    # 1. Luck has no part where no card was in doubt.
    if not with_certain_cards(position.hidden()).has_unseen_cards:
        return Blame(True, tr("It could have been foreseen: no card was in doubt."))

    # 2. The losing move is to blame if the hint looked clearly better, and is not proved to lose as well.
    choice = game.choice_at(losing)
    win = None
    excuse = tr("Without seeing the stock, the hint would have been the same move.")
    if choice.hint and choice.hint != (game.moves[losing],):
        after_hint = engine.solve(position_after(position, choice.hint))
        if after_hint.moves is not None:
            win = without_returns(position, (*choice.hint, *after_hint.moves))
        fact = tr("Without seeing the stock, the move left a chance of {chance}", chance=_chance_left_by(game, losing))
        excuse = tr("{fact}, and no other looked much better.", fact=fact)
        if choice.cost >= CLEAR_MISTAKE:
            fact = _against_the_hint(fact, position, choice)
            if after_hint.verdict != UNWINNABLE:
                return Blame(True, tr("It could have been foreseen. {fact}.", fact=fact), win)
            excuse = tr("{fact}, but on this deal that loses too.", fact=fact)

    # 3. The earlier moves may be to blame, unless the last one still left a good chance. Otherwise the cards are.
    if choice.own_chance < 1 - _OWN_SHARE and (blame := _blame_on_the_play(game, irreversible)):
        return blame._replace(win=win)
    return Blame(False, tr("It was bad luck. {excuse}", excuse=excuse), win)


def _against_the_hint(fact: str, position: Position, choice: Choice) -> str:
    chance = chance_phrase(choice.best_chance)
    plan = plan_in_words(position, choice.hint)
    return tr("{fact}, against {chance} for the hint, which was {plan}", fact=fact, chance=chance, plan=plan)


def _chance_left_by(game: GameChances, index: int) -> str:
    """Give the chance that a move itself left. The chart has it after the card that came, which may differ."""
    own = chance_phrase(game.choice_at(index).own_chance)
    if own == chance_phrase(game.chances[index + 1]):
        return own
    return tr("{chance} on average over the cards that could come", chance=own)


def _blame_on_the_play(game: GameChances, irreversible: Sequence[int]) -> Blame | None:
    """Blame the moves if, since the game's best chance, they gave up much of it against the hints."""
    choices = {index: game.choice_at(index) for index in irreversible}
    peak = max(choices, key=lambda index: choices[index].best_chance)
    costs = {index: choice.cost for index, choice in choices.items() if index >= peak}
    if sum(costs.values()) < max(_OWN_SHARE * choices[peak].best_chance, CLEAR_MISTAKE):
        return None

    worst = max(costs, key=lambda index: costs[index])
    last = irreversible[-1]
    fact = tr("Move {number} cost the most: it left {chance}", number=worst + 1, chance=_chance_left_by(game, worst))
    words = tr(
        "The play is to blame, and not just the cards. Without seeing the stock, the chance was {best} before move"
        " {first}, and {left} after move {last}. {fact}.",
        best=chance_phrase(game.chances[peak]),
        first=peak + 1,
        left=chance_phrase(game.chances[last + 1]),
        last=last + 1,
        fact=_against_the_hint(fact, game.positions[worst], choices[worst]),
    )
    return Blame(True, words, costliest=worst)
