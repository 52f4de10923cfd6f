"""Moves in words, for someone who follows them with cards in hand."""

from collections.abc import Sequence

from kingsley.game.cards import UNSEEN
from kingsley.game.moves import STOCK, Move
from kingsley.game.position import Position, table_of
from kingsley.game.table import PlayedMove, Table
from kingsley.game.words import chance_phrase, counted


def move_sentence(played: PlayedMove, table: Table) -> str:
    """What the player does. `table` is as the move left it."""
    card, (source, target), _ = played
    if source == STOCK:
        return "Turn the stock" + ("." if card == UNSEEN else f": {card} goes to the waste.")
    onto = f", on {table.piles[target][-2]}" if len(table.piles[target]) > 1 else ""
    return f"Move {card} from {source.title} to {target.title}{onto}."


def refill_sentence(played: PlayedMove) -> str | None:
    """What the rules then do, if anything."""
    _, move, card = played
    return card and f"The stock refills {move.source.title}" + ("." if card == UNSEEN else f" with {card}.")


def gesture_sentence(position: Position, moves: Sequence[Move]) -> str:
    table = table_of(position)
    sentence = move_sentence([table.play(move) for move in moves][-1], table)
    if len(moves) == 1:
        return sentence
    return f"After {counted(len(moves) - 1, 'move')} between foundations, {sentence[0].lower()}{sentence[1:]}"


def prospect_phrase(chance: float | None) -> str:
    """What a hint's chance says of its move."""
    if chance is None:
        return "not decided"
    return "loses" if chance == 0 else "keeps the win" if chance == 1 else chance_phrase(chance)
