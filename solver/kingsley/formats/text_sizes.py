"""This module says how many unseen cards the marks and counts of a typed waste and stock stand for."""

from dataclasses import replace

from kingsley.formats.text_piles import LabelledText
from kingsley.game.cards import UNSEEN, Cards
from kingsley.game.language import tr
from kingsley.game.moves import STOCK, WASTE, Pile
from kingsley.game.position import Position
from kingsley.game.unseen import UncountedStock, cards_not_shown, with_stock_counted
from kingsley.game.validation import PositionError
from kingsley.game.words import cards_phrase, face, with_colon

_LONG_MARKS = ("???", "***")


def with_sizes_settled(position: Position, stock: LabelledText, waste: LabelledText) -> Position:
    """A count must agree with the other piles. It may or may not include the stock cards that are named."""
    due = cards_not_shown(replace(position, stock=()))
    counts = stock.counts
    if stock.bare_number is not None and not 0 < len(position.stock) == due:
        counts = [stock.bare_number]
        position = replace(position, stock=())
    known = tuple(card for card in position.stock if card != UNSEEN)
    if not known and (len(counts) == 1 or not position.stock) and _has_one_mark(position.waste, waste):
        buried = due + position.waste.count(UNSEEN) - sum(counts)
        if buried >= 0:
            return replace(position, waste=_with_buried(position.waste, buried), stock=(UNSEEN,) * sum(counts))
    if len(position.stock) == due and (position.stock or not counts):
        return position
    if not counts:
        is_one_mark = len(stock.words) == 1 and stock.words[0].text in _LONG_MARKS
        return with_stock_counted(replace(position, stock=(UNSEEN,)) if is_one_mark else position)
    if counts != [due] or len(known) > due:
        raise _disagreement(position, len(position.stock) or counts[0], due)
    return replace(position, stock=known + (UNSEEN,) * (due - len(known)))


def check_waste_is_counted(position: Position, waste: LabelledText) -> None:
    """A player sees only the top of the waste. Unless she counts a pile, the buried cards would pass for stock."""
    may_hide_more = len(position.waste) == 1 or _has_one_mark(position.waste, waste)
    if not (may_hide_more and isinstance(position.stock, UncountedStock)):
        return
    known = [face(card) for card in position.stock if card != UNSEEN]
    unseen = len(position.stock) - len(known)
    shown = list(map(face, position.waste))
    if unseen == 1:
        return
    if known:  # Beside named stock cards, the one mark of a waste is always one card.
        with_more = _typed(WASTE, _with_mark(position.waste, tr("N cards"))), _typed(STOCK, [*known, UNSEEN])
    else:
        with_more = _typed(WASTE, _with_mark(position.waste, UNSEEN)), _typed(STOCK, [tr("N cards")])
    message = tr(
        "{unseen} cards are not shown, and nothing says how many of them are buried in the waste. If the waste has"
        " just {size}, write {waste} and {stock}. If it has more, count the pile for N, and write {larger_waste} and"
        " {smaller_stock}",
        unseen=unseen + position.waste.count(UNSEEN),
        size=cards_phrase(len(shown)),
        waste=_typed(WASTE, shown),
        stock=_typed(STOCK, [*known, cards_phrase(unseen)]),
        larger_waste=with_more[0],
        smaller_stock=with_more[1],
    )
    raise PositionError(message, (WASTE, None), (STOCK, None))


def _typed(pile: Pile, words: list[str]) -> str:
    return f"'{with_colon(pile.heading, ' '.join(words))}'"


def _with_mark(waste: Cards, mark: str) -> list[str]:
    """Return the words for a waste, with this mark where its buried cards lie."""
    words = [face(card) for card in waste if card != UNSEEN]
    words.insert(waste.index(UNSEEN) if UNSEEN in waste else 0, mark)
    return words


def _has_one_mark(cards: Cards, typed: LabelledText) -> bool:
    long_marks = sum(word.text in _LONG_MARKS for word in typed.words)
    return not typed.counts and cards.count(UNSEEN) - 2 * long_marks == 1


def _with_buried(waste: Cards, count: int) -> Cards:
    """A mark on top stays, to be refused as a face-up card."""
    first = waste.index(UNSEEN)
    after = waste.index(UNSEEN) + waste.count(UNSEEN)
    return waste[:first] + (UNSEEN,) * max(count, after == len(waste)) + waste[after:]


def _disagreement(position: Position, given: int, due: int) -> PositionError:
    message = tr("the stock is given as {cards}, but the other piles leave {due}", cards=cards_phrase(given), due=due)
    if given < due and len(position.waste) == 1:
        advice = tr("if the rest are buried in the waste, write 'Waste: ? {top}'", top=face(position.waste[0]))
        message = with_colon(message, advice)
    elif given < due and position.waste.count(UNSEEN) == 1:
        advice = tr("where stock cards are named, give the number of cards that are buried in the waste too")
        message = with_colon(message, advice)
    return PositionError(message, (STOCK, None))
