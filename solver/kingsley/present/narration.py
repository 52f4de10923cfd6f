"""Moves for someone who follows them: in words, and as the frames that `page/table.js` draws on both pages."""

from collections.abc import Iterable, Sequence
from typing import Any

from kingsley.game.cards import UNSEEN
from kingsley.game.moves import STOCK, Move
from kingsley.game.position import Position, piles_of, table_of
from kingsley.game.table import PlayedMove, Table
from kingsley.game.validation import describe_sequence
from kingsley.game.words import chance_phrase, counted
from kingsley.present.losses import marks_on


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


def layout_of(position: Position) -> dict[str, Any]:
    """What no move changes."""
    return {
        "titles": {str(pile): pile.title.removeprefix("the ") for pile in piles_of(position)},
        "sequences": [describe_sequence(sequence) for sequence in position.variant.game.foundations],
        "builds": not position.variant.game.has_cells,
    }


def frames_of(position: Position, moves: Iterable[Move]) -> list[dict[str, Any]]:
    """The table at the start, and after each move."""
    table = table_of(position)
    frames = [_snapshot(table)]
    for move in moves:
        played = table.play(move)
        frames.append(
            {
                **_snapshot(table),
                "move": str(move),
                "source": str(move.source),
                "target": str(move.target),
                "refilled": played.refill and str(move.source),
                "text": move_sentence(played, table),
                "refill": refill_sentence(played),
            }
        )
    return frames


def _snapshot(table: Table) -> dict[str, Any]:
    piles = {str(pile): " ".join(cards) for pile, cards in table.piles.items()}
    return {"piles": piles, "won": table.is_won} | ({"marks": marks} if (marks := marks_on(table)) else {})
