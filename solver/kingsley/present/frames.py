"""Tables as `page/table.js` draws them, for the replay page and the playing page."""

from collections.abc import Iterable
from typing import Any

from kingsley.game.moves import Move
from kingsley.game.position import Position, piles_of, table_of
from kingsley.game.table import Table
from kingsley.game.validation import describe_sequence
from kingsley.present.narration import move_sentence, refill_sentence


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
    return {"piles": {str(pile): " ".join(cards) for pile, cards in table.piles.items()}, "won": table.is_won}
