"""Why a game is lost, in a player's words. Each sentence states a fact that blockages.py has proved."""

from functools import lru_cache

from kingsley.checking.blockages import Blockage, Rivals, find_blockage
from kingsley.game.cards import rank_letter
from kingsley.game.explanation import Explanation, NamedCard
from kingsley.game.moves import STOCK, WASTE
from kingsley.game.position import Position, position_on, table_of
from kingsley.game.words import counted, listed, ordinal

_MOST_NAMED = 8  # Cards in one list.


def explain_loss(position: Position) -> Explanation | None:
    """None where no such reason is found, and so for every position that can be won."""
    return _explain(position_on(table_of(position)))  # A caller's piles may be lists, which a cache cannot take.


@lru_cache(maxsize=16)
def _explain(position: Position) -> Explanation | None:
    if (found := find_blockage(position)) is None:
        return None
    writer = _Writer(position)
    sentences = writer.of_rivals(found) if isinstance(found, Rivals) else writer.of_blockage(found)
    return Explanation(" ".join(filter(None, sentences)), writer.named_cards())


class _Writer:
    """Keeps track of the cards that it names, each by its place in the talon."""

    def __init__(self, position: Position) -> None:
        self._position, self._talon, self._named = position, [*position.waste, *position.stock], set[int]()

    def named_cards(self) -> tuple[NamedCard, ...]:
        size = len(self._position.waste)
        places = ((card, WASTE, card) if card < size else (card, STOCK, card - size) for card in sorted(self._named))
        return tuple(NamedCard(self._talon[card], str(pile), index) for card, pile, index in places)

    def of_rivals(self, rivals: Rivals) -> list[str]:
        return [
            f"You can never play {'all of' if rivals.cards[2:] else 'both'} {self._names(*rivals.cards)}.",
            "Whatever you do, one of them comes to lie at the bottom of the waste, and stays there.",
            "While that card is missing from the foundations, no way of playing finds room for it and for the cards",
            "that are turned after it.",
        ]

    def of_blockage(self, blockage: Blockage) -> list[str]:
        missing = "it and the cards under it are" if blockage.under else "it is"
        wait = f"you must first get rid of every card turned after it, while {missing} missing from the foundations"
        return [
            self._how_it_is_buried(blockage),
            "" if self._is_last(blockage.card) else f"To play it, {wait}.",
            self._why_there_is_no_room(blockage),
            self._example(blockage),
        ]

    def _how_it_is_buried(self, blockage: Blockage) -> str:
        card, under, forced = blockage.card, blockage.under, blockage.forced_turns
        name, number, stays = self._names(card), self._number(card), "can never leave the waste."
        if number <= 0:
            return f"The {name}, which lies {f'on {self._few(under)}' if under else 'at the bottom'}, {stays}"
        if number > forced:
            at_least = "at least " * blockage.may_have_more_under
            where = f"is turned onto a waste that holds {at_least}{self._few(under)}" if under else "goes to the waste"
            return f"Whatever you play, the {ordinal(number)} card of the stock, {name}, {where}. It {stays}"
        turned = [self._names(each) for each in range(card - number + 1, card + 1)] if number <= _MOST_NAMED else []
        more = [counted(forced - len(turned), "more card" if turned else "card")] if forced > len(turned) else []
        subject = f"The {ordinal(number)} that you turn, {name}," if forced > 1 else "It"
        onto = f" onto {self._few(tuple(range(size)))}" if (size := len(self._position.waste)) else ""
        return f"You have to turn {listed(turned + more)}{onto}, as no other move is possible. {subject} {stays}"

    def _why_there_is_no_room(self, blockage: Blockage) -> str:
        deadline, later = blockage.deadline, "" if self._is_last(blockage.card) else "all those cards and for "
        cards = f"room for {later}the {self._names(blockage.card)}"
        if deadline is None:
            return f"No way of playing finds {cards}."
        no_room = f"the foundations and the tableau never have {cards}"
        if deadline <= max(self._number(blockage.card), 0):
            can_turn = later and self._position.stock
            whatever = "However far you turn the stock, and whatever" if can_turn else "Whatever"
            return f"{whatever} you play from the reserves, {no_room}."
        is_forced = deadline <= blockage.forced_turns
        sooner = "You have to turn that far" if is_forced else "No way of playing frees it sooner"
        return f"Once the {ordinal(deadline)} card has left the stock, {no_room}. {sooner}."

    def _example(self, blockage: Blockage) -> str:
        left, cells = blockage.left_over, len(self._position.tableau)
        if len(left) <= cells:
            return ""
        can_be_named = len(left) <= _MOST_NAMED and not blockage.may_have_more_under
        ranks = f" (at best {listed(map(rank_letter, left))})" if can_be_named else ""
        return (
            f"Even with the stock and the reserves used up, {len(left)} cards or more would find no foundation{ranks},"
            f" and the tableau holds only {cells}."
        )

    def _is_last(self, card: int) -> bool:
        return card == len(self._talon) - 1

    def _number(self, card: int) -> int:
        """In the stock, from 1. Less for a card of the waste."""
        return card - len(self._position.waste) + 1

    def _few(self, cards: tuple[int, ...]) -> str:
        return self._names(*cards) if len(cards) <= _MOST_NAMED else f"{len(cards)} cards"

    def _names(self, *cards: int) -> str:
        self._named.update(cards)
        return listed(self._talon[card] for card in cards)
