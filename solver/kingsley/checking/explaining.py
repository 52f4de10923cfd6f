"""This module says why a game is lost, in a player's words.

Each sentence states a fact that blockages.py has proved.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from kingsley.checking.blockages import Blockage, Rivals, Scene, find_blockage
from kingsley.game.cards import rank_letter
from kingsley.game.explanation import Explanation, NamedCard, Step
from kingsley.game.language import tr, tr_count, translatable
from kingsley.game.moves import STOCK, TURN, WASTE
from kingsley.game.position import Position, position_after, position_on, table_of
from kingsley.game.words import capitalized, card_phrase, cards_phrase, face, listed, ordinal

_MOST_NAMED = 8  # Cards in one list.
_blockage_in = lru_cache(maxsize=16)(find_blockage)


def explain_loss(position: Position) -> Explanation | None:
    """Say why the position is lost.

    Returns None if no such reason is found, and so for every position that can be won.
    """
    position = position_on(table_of(position))  # A caller's piles may be lists, which a cache cannot take.
    if (found := _blockage_in(position)) is None:
        return None
    writer = _Writer(position)
    steps = writer.of_rivals(found) if isinstance(found, Rivals) else writer.of_blockage(found)
    return Explanation(" ".join(step.text for step in steps), writer.named_cards(), tuple(steps))


class _Writer:
    """It keeps track of the cards that it names, each by its place in the talon."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._talon = [*position.waste, *position.stock]
        self._named = set[int]()

    def named_cards(self) -> tuple[NamedCard, ...]:
        return self._on_the_table(sorted(self._named), len(self._position.waste))

    def of_rivals(self, rivals: Rivals) -> list[Step]:
        both = translatable("You can never play both {cards}.")
        sentences = [
            tr(
                translatable("You can never play all of {cards}.") if rivals.cards[2:] else both,
                cards=self._names(*rivals.cards),
            ),
            tr("They are {places}.", places=listed(map(self._place, rivals.cards))),
            tr(
                "Whatever you do, one of them comes to lie at the bottom of the waste, and stays there. No way of"
                " playing both clears the cards that cover it and leaves a place for it."
            ),
        ]
        return [Step(" ".join(sentences), self._position, self.named_cards())]

    def of_blockage(self, blockage: Blockage) -> list[Step]:
        table = position_after(self._position, [TURN] * blockage.forced_turns)

        def on_the_real_table(text: str, *cards: int) -> Step:
            return Step(text, table, self._on_the_table(cards, len(table.waste)))

        steps = [on_the_real_table(self._how_it_is_buried(blockage), blockage.card)]
        if not self._is_last(blockage.card):
            wait = tr(
                "To play it, you must first clear every card that covers it, while {missing} from the foundations.",
                missing=tr("it and the cards under it are missing") if blockage.under else tr("it is missing"),
            )
            steps.append(on_the_real_table(wait, *blockage.under, blockage.card))
        never = self._why_it_never_leaves(blockage)
        if blockage.example:
            steps.append(self._supposed(f"{never} {self._example(blockage.example)}", blockage.example))
        else:
            steps.append(on_the_real_table(never, blockage.card))
        if end := self._why_it_cannot_wait(blockage):
            steps.append(self._supposed(end, blockage.at_the_end))
        return steps

    def _on_the_table(self, cards: Iterable[int], waste_size: int) -> tuple[NamedCard, ...]:
        """Say where these cards are, once the waste has the first so many of the talon."""
        places = ((card, WASTE, card) if card < waste_size else (card, STOCK, card - waste_size) for card in cards)
        return tuple(NamedCard(self._talon[card], str(pile), index) for card, pile, index in places)

    def _supposed(self, text: str, scene: Scene) -> Step:
        """The counts do not say which suit lies where, so the cards that have been played have none."""
        start = self._position
        stock_left, *heights = scene.moment
        runs = zip(start.variant.game.foundations, scene.layout.heights, strict=True)
        left_out = tuple(map(rank_letter, scene.layout.left_out))
        table = replace(
            start,
            foundations=tuple(tuple(map(rank_letter, run[:height])) for run, height in runs),
            reserves=tuple(pile[:height] for pile, height in zip(start.reserves, heights, strict=True)),
            tableau=tuple(left_out[cell : cell + 1] for cell in range(len(start.tableau))),
            waste=tuple(self._talon[card] for card in scene.waste),
            stock=start.stock[len(start.stock) - stock_left :],
        )
        trapped = NamedCard(table.waste[-1], str(WASTE), len(table.waste) - 1)
        return Step(text, table, (trapped,), left_out[len(start.tableau) :])

    def _example(self, scene: Scene) -> str:
        stock_left, first, second = scene.moment
        cells = len(self._position.tableau)
        suppose = tr(
            "Suppose that it is on top of the waste, with {stock} left in the stock, and {first} and {second} in the"
            " reserves.",
            stock=cards_phrase(stock_left),
            first=first,
            second=second,
        )
        if len(left_out := scene.layout.left_out) > cells:
            words = translatable(
                "Then at least {left} of the cards played so far fit on no foundation{ranks}, and the tableau holds"
                " only {cells}."
            )
        else:
            left_out = scene.left_out_with_it
            words = translatable(
                "To play it then, at least {left} cards would have to wait off the foundations{ranks}, and the tableau"
                " holds only {cells}."
            )
        return " ".join([suppose, tr(words, left=len(left_out), ranks=_such_as(left_out), cells=cells)])

    def _how_it_is_buried(self, blockage: Blockage) -> str:
        card = blockage.card
        under = blockage.under
        forced = blockage.forced_turns
        name = self._names(card)
        number = self._number(card)
        if number <= 0 and not self._has_a_suit(card):
            place = self._place(card)
            return capitalized(tr("{place}, {card}, can never leave the waste.", place=place, card=name))
        if number <= 0:
            where = tr("on {cards}", cards=self._few(under)) if under else tr("at the bottom")
            return capitalized(tr("The {card}, which lies {where}, can never leave the waste.", card=name, where=where))
        if number > forced:
            return tr(
                "Whatever you play, the {nth} card of the stock, {card}, {lands}. It can never leave the waste.",
                nth=ordinal(number),
                card=name,
                lands=self._how_it_lands(blockage),
            )
        stays = tr("The {nth} that you turn, {card}, can never leave the waste.", nth=ordinal(number), card=name)
        return " ".join([self._forced_turns(blockage), stays if forced > 1 else tr("It can never leave the waste.")])

    def _how_it_lands(self, blockage: Blockage) -> str:
        if not blockage.under:
            return tr("goes to the waste")
        cards = self._few(blockage.under)
        if len(blockage.under) <= _MOST_NAMED and not all(map(self._has_a_suit, blockage.under)):
            cards = listed(f"{self._names(card)} ({self._place(card)})" for card in blockage.under)
        if blockage.may_have_more_under:
            return tr("is turned onto a waste that holds at least {cards}", cards=cards)
        return tr("is turned onto a waste that holds {cards}", cards=cards)

    def _forced_turns(self, blockage: Blockage) -> str:
        card = blockage.card
        number = self._number(blockage.card)
        turned = [self._names(each) for each in range(card - number + 1, card + 1)] if number <= _MOST_NAMED else []
        if more := blockage.forced_turns - len(turned):
            turned.append(tr_count("{count} more card", "{count} more cards", more) if turned else cards_phrase(more))
        if waste := tuple(range(len(self._position.waste))):
            words = translatable("You have to turn {cards} onto {waste}, as no other move is possible.")
            return tr(words, cards=listed(turned), waste=self._few(waste))
        return tr("You have to turn {cards}, as no other move is possible.", cards=listed(turned))

    def _why_it_never_leaves(self, blockage: Blockage) -> str:
        """There may be room for all of these cards together. What is proved is that the top ones cannot go first."""
        deadline = blockage.deadline
        card = self._mention(blockage.card)
        if self._is_last(blockage.card):
            return tr("Whatever you play, {card} never has a place to go.", card=card)
        if deadline is None:
            return tr("No way of playing both clears those cards and leaves a place for {card}.", card=card)
        dilemma = tr("either you cannot uncover {card}, or it has no place to go when you do", card=card)
        if deadline > max(self._number(blockage.card), 0):
            too_late = tr("Once the {nth} card has left the stock, {dilemma}.", nth=ordinal(deadline), dilemma=dilemma)
            is_forced = deadline <= blockage.forced_turns
            sooner = tr("You have to turn that far.") if is_forced else tr("No way of playing frees it sooner.")
            return f"{too_late} {sooner}"
        if self._position.stock:
            always = translatable("However far you turn the stock, and whatever you play from the reserves, {dilemma}.")
            return tr(always, dilemma=dilemma)
        return tr("Whatever you play from the reserves, {dilemma}.", dilemma=dilemma)

    def _why_it_cannot_wait(self, blockage: Blockage) -> str:
        left = blockage.left_over
        cells = len(self._position.tableau)
        if len(left) <= cells:
            return ""
        ranks = "" if blockage.may_have_more_under else _such_as(left)
        return tr(
            "Nor can it wait for the end. If it lay on top of the waste with the stock and the reserves empty, at least"
            " {left} cards outside the waste would fit on no foundation{ranks}, and the tableau holds only {cells}.",
            left=len(left),
            ranks=ranks,
            cells=cells,
        )

    def _mention(self, card: int) -> str:
        """After it has been named once. A rank alone could be any of eight cards."""
        return tr("the {card}", card=self._names(card)) if self._has_a_suit(card) else tr("the trapped card")

    def _place(self, card: int) -> str:
        if (number := self._number(card)) > 0:
            return tr("the {nth} card of the stock", nth=ordinal(number))
        return tr("the {nth} card of the waste from the bottom", nth=ordinal(card + 1))

    def _has_a_suit(self, card: int) -> bool:
        return len(self._talon[card]) > 1

    def _is_last(self, card: int) -> bool:
        return card == len(self._talon) - 1

    def _number(self, card: int) -> int:
        """Return the card's number in the stock, from 1. A card of the waste has 0 or less."""
        return card - len(self._position.waste) + 1

    def _few(self, cards: tuple[int, ...]) -> str:
        return self._names(*cards) if len(cards) <= _MOST_NAMED else cards_phrase(len(cards))

    def _names(self, *cards: int) -> str:
        self._named.update(cards)
        return listed(card_phrase(self._talon[card]) for card in cards)


def _such_as(ranks: tuple[int, ...]) -> str:
    if len(ranks) > _MOST_NAMED:
        return ""
    return tr(" (such as cards of the ranks {ranks})", ranks=listed(face(rank_letter(rank)) for rank in ranks))
