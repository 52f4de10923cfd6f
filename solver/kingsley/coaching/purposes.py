"""What a hinted move is for, in plain words that are true of the position."""

from collections.abc import Sequence

from kingsley.game.position import Position
from kingsley.game.table import Move, Table

_GAINS = {"r": "digs into the reserve", "w": "keeps the waste short", "t": "takes it off the tableau"}


def purpose_of(position: Position, plan: Sequence[Move]) -> str:
    """What the first move is for. It names only cards that are on top now."""
    source, target = (name[0] for name in plan[0].split("-"))
    if source == "s":
        is_forced = len(position.legal_moves()) == 1
        return "No other card can move." if is_forced else "Other cards could move, but this plan leaves them for now."
    if source == "f":
        gain = _gain_for_foundations(position, plan)
        return f"{'Shifting this card' if target == 'f' else 'Taking this card back'} {gain}."
    if target == "f":
        return f"It brings a card home and {_GAINS[source]}."
    return (
        "It rearranges the tableau for the cards to come." if source == "t" else f"Parking this card {_GAINS[source]}."
    )


def _gain_for_foundations(position: Position, plan: Sequence[Move]) -> str:
    """A card is named if the plan goes on to play it, and no foundation takes it now."""
    piles, (source, _, target) = Table(position).piles, next((m for m in plan if m[0] != "f"), "s-w").partition("-")
    is_on_top = piles[source] and not any(move.endswith(f"-{source}") for move in plan)
    if target[0] == "f" and is_on_top and not any(move.startswith(f"{source}-f") for move in position.legal_moves()):
        return f"helps to make room for the {piles[source][-1]}"
    return "prepares the foundations for the moves that follow"
