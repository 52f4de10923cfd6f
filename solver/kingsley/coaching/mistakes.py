"""What a losing move did, and what a win does in its place."""

from collections.abc import Iterator, Sequence

from kingsley.game.position import Position
from kingsley.game.table import TURN, Move, Table
from kingsley.game.words import counted, listed, pile_title

_MOST_NAMED = 5  # Cards or moves in one sentence.


def explanation(position: Position, move: Move, win: Sequence[Move]) -> str:
    """Only what can be read off the move and the winning line, so that it is true."""
    instead = f"The way to win was {_in_words(position, win)}."
    return " ".join([*_harm(position, move), instead, *_contrast(position, move, win)])


def _in_words(position: Position, plan: Sequence[Move]) -> str:
    """A plan's first move that is more than making room, as "to turn the stock (s-w)"."""
    table = Table(position)
    count = next((count for count, move in enumerate(plan) if move[0] != "f"), len(plan) - 1)
    card, source, target, _ = [table.play(move) for move in plan[: count + 1]][-1]
    deed = "turn the stock" if source == "s" else f"move the {card} from {pile_title(source)} to {pile_title(target)}"
    way = listed(plan[:count]) if 0 < count <= _MOST_NAMED else f"{count} moves that begin with {plan[0]}"
    room = f"make room with {way}, and then " if count else ""
    return f"to {room}{deed} ({plan[count]})"


def _harm(position: Position, move: Move) -> Iterator[str]:
    table = Table(position)
    card, source, target, refill = table.play(move)
    pile, is_last = table.piles[target], all(cards for name, cards in table.piles.items() if name[0] == "t")
    if move == TURN:
        yield f"It turned the {card}" + (f", which buried the {pile[-2]} in the waste." if pile[1:] else ".")
    elif target[0] == "f":
        yield f"It put the {card} from {pile_title(source)} on {pile_title(target)}, and it could not go back."
    elif pile[1:]:
        yield f"It covered the {pile[-2]} in {pile_title(target)} with the {card} from {pile_title(source)}."
    else:
        yield f"It filled {'the last' if is_last else 'a'} space with the {card} from {pile_title(source)}."
    if refill:
        yield f"That made the stock deal the {refill[0]} to {pile_title(refill[1])}."
    elif source[0] == "t" and not table.piles[source] and table.variant.game.builds_on_tableau:
        yield f"That closed {pile_title(source)} for good."
    if _has_transfer(position) and not _has_transfer(table.position):
        yield "After it, no card could cross between the foundations."


def _has_transfer(position: Position) -> bool:
    return any(move.count("f") == 2 for move in position.legal_moves())


def _contrast(position: Position, move: Move, win: Sequence[Move]) -> Iterator[str]:
    """What the winning line does before it first takes a card from the same pile."""
    table, (source, _, target) = Table(position), move.partition("-")
    cleared = []
    for each in win:
        played = table.play(each)
        if played.source == source or (source == "s" and played.refill):
            break
        if played.source[0] in "rw" or (played.source[0], played.target[0]) == ("t", "f"):
            cleared.append(played.card)
    if cleared:
        cards = listed(cleared) if len(cleared) <= _MOST_NAMED else counted(len(cleared), "other card")
        when = "the next card is dealt" if source == "s" else f"it takes a card from {pile_title(source)}"
        yield f"That win moves {cards} before {when}."
    elif played.source == source and played.target != target:
        yield f"That win takes the {played.card} to {pile_title(played.target)}."
