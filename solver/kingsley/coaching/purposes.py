"""What a hinted move is for, in plain words."""

from collections.abc import Sequence

from kingsley.game.position import Position
from kingsley.game.table import Move, Table


def purpose_of(position: Position, plan: Sequence[Move]) -> str:
    """What the first move is for. It names only cards that are on top now."""
    source, target = (name[0] for name in plan[0].split("-"))
    if source == "s":
        has_play = any(move[0] in "rw" for move in Table(position).legal_moves())
        return "The cards that could be moved now do better to wait." if has_play else "Nothing else helps just now."
    if source == "f":
        table = Table(position)
        goal = next((move.split("-")[0] for move in plan if move[0] != "f"), "s")
        purpose = "another card" if goal == "s" or not table.piles[goal] else f"the {table.piles[goal][-1]}"
        return f"{'Shifting this card' if target == 'f' else 'Taking this card back'} helps to make room for {purpose}."
    gain = {"r": "digs into the reserve", "w": "keeps the waste short", "t": "clears the tableau"}[source]
    if target == "f":
        return f"It brings a card home and {gain}."
    return "It rearranges the tableau for the cards to come." if source == "t" else f"Parking this card {gain}."
