"""Moves explained in plain words: what a hint is for, and what a losing move did. All can be read off the position."""

from collections.abc import Iterator, Sequence

from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, TURN, WASTE, Move
from kingsley.game.position import Position, replay, table_of
from kingsley.game.table import Table
from kingsley.game.words import counted, listed

_GAINS = {RESERVE: "digs into the reserve", WASTE.kind: "keeps the waste short", TABLEAU: "takes it off the tableau"}
_MOST_NAMED = 5  # Cards or moves in one sentence.


def purpose_of(position: Position, plan: Sequence[Move]) -> str:
    """What the first move is for. It names only cards that are on top now."""
    move, source = plan[0], plan[0].source.kind
    if move == TURN:
        is_forced = len(position.legal_moves()) == 1
        return "No other card can move." if is_forced else "Other cards could move, but this plan leaves them for now."
    if source is FOUNDATION:
        gain = _gain_for_foundations(table_of(position), plan)
        return f"{'Shifting this card' if move.is_transfer else 'Taking this card back'} {gain}."
    if move.brings_home:
        return f"It brings a card home and {_GAINS[source]}."
    if source is TABLEAU:
        return "It rearranges the tableau for the cards to come."
    return f"Parking this card {_GAINS[source]}."


def _gain_for_foundations(table: Table, plan: Sequence[Move]) -> str:
    """A card is named if the plan goes on to play it, and no foundation takes it now."""
    aim = next((move for move in plan if move.source.kind is not FOUNDATION), TURN)
    is_on_top = table.piles[aim.source] and all(move.target != aim.source for move in plan)
    can_go = any(move.source == aim.source and move.brings_home for move in table.legal_moves())
    if aim.brings_home and is_on_top and not can_go:
        return f"helps to make room for the {table.piles[aim.source][-1]}"
    return "prepares the foundations for the moves that follow"


def mistake_in_words(position: Position, move: Move, win: Sequence[Move]) -> str:
    """What a losing move did, and what a win does in its place."""
    instead = f"The way to win was {_in_words(position, win)}."
    return " ".join([*_harm(position, move), instead, *_contrast(position, move, win)])


def _in_words(position: Position, plan: Sequence[Move]) -> str:
    """A plan's first move that is more than making room, as "to turn the stock (s-w)"."""
    count = next((count for count, move in enumerate(plan) if move.source.kind is not FOUNDATION), len(plan) - 1)
    card, (source, target), _ = replay(position, plan[:count]).play(plan[count])
    deed = "turn the stock" if source == STOCK else f"move the {card} from {source.title} to {target.title}"
    way = listed(plan[:count]) if 0 < count <= _MOST_NAMED else f"{count} moves that begin with {plan[0]}"
    room = f"make room with {way}, and then " if count else ""
    return f"to {room}{deed} ({plan[count]})"


def _harm(position: Position, move: Move) -> Iterator[str]:
    table = table_of(position)
    had_transfer = _has_transfer(table)
    card, (source, target), refill = table.play(move)
    cards = table.piles[target]
    if move == TURN:
        yield f"It turned the {card}" + (f", which buried the {cards[-2]} in the waste." if cards[1:] else ".")
    elif target.kind is FOUNDATION:
        yield f"It put the {card} from {source.title} on {target.title}, and it could not go back."
    elif cards[1:]:
        yield f"It covered the {cards[-2]} in {target.title} with the {card} from {source.title}."
    else:
        yield f"It filled {'the last' if all(table.group(TABLEAU)) else 'a'} space with the {card} from {source.title}."
    if refill:
        yield f"That made the stock deal the {refill} to {source.title}."
    elif source.kind is TABLEAU and not table.wanted_ranks(source):
        yield f"That closed {source.title} for good."
    if had_transfer and not _has_transfer(table):
        yield "After it, no card could cross between the foundations."


def _has_transfer(table: Table) -> bool:
    return any(move.is_transfer for move in table.legal_moves())


def _contrast(position: Position, move: Move, win: Sequence[Move]) -> Iterator[str]:
    """What the winning line does before it first takes a card from the same pile."""
    cleared = []
    for card, own, refill in map(table_of(position).play, win):
        if own.source == move.source or (move == TURN and refill):
            break
        if own.source.kind in (RESERVE, WASTE.kind) or own.brings_home:
            cleared.append(card)
    if cleared:
        cards = listed(cleared) if len(cleared) <= _MOST_NAMED else counted(len(cleared), "other card")
        when = "the next card is dealt" if move == TURN else f"it takes a card from {move.source.title}"
        yield f"That win moves {cards} before {when}."
    elif own.source == move.source and own != move:
        yield f"That win takes the {card} to {own.target.title}."
