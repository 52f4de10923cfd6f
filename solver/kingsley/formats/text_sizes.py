"""How many unseen cards the marks and counts in a typed stock and waste stand for."""

from dataclasses import replace

from kingsley.formats.text_piles import Entry
from kingsley.game.cards import UNSEEN, Cards
from kingsley.game.moves import STOCK
from kingsley.game.position import Position
from kingsley.game.unseen import cards_not_shown, with_stock_counted
from kingsley.game.validation import PositionError
from kingsley.game.words import counted

_LONG_MARKS = ("???", "***")


def with_sizes_settled(position: Position, stock: Entry, waste: Entry) -> Position:
    """A count must agree with the other piles. It may or may not include the stock cards that are named."""
    due, counts = cards_not_shown(replace(position, stock=())), stock.counts
    if stock.bare_number is not None and not 0 < len(position.stock) == due:
        counts, position = [stock.bare_number], replace(position, stock=())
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


def _has_one_mark(cards: Cards, typed: Entry) -> bool:
    long_marks = sum(word.text in _LONG_MARKS for word in typed.words)
    return not typed.counts and cards.count(UNSEEN) - 2 * long_marks == 1


def _with_buried(waste: Cards, count: int) -> Cards:
    """A mark on top stays, to be refused as a face-up card."""
    first, after = waste.index(UNSEEN), waste.index(UNSEEN) + waste.count(UNSEEN)
    return waste[:first] + (UNSEEN,) * max(count, after == len(waste)) + waste[after:]


def _disagreement(position: Position, given: int, due: int) -> PositionError:
    message = f"the stock is given as {counted(given, 'card')}, but the other piles leave {due}"
    if given < due and len(position.waste) == 1:
        message += f": if the rest are buried in the waste, write 'Waste: {UNSEEN} {position.waste[0]}'"
    elif given < due and position.waste.count(UNSEEN) == 1:
        message += ": where stock cards are named, give the number of cards that are buried in the waste too"
    return PositionError(message, (STOCK, None))
