"""The table of players. Importing this does not load the engine."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Player:
    name: str
    sees: str
    # The solver has neither of these: it has no one way of playing, and its verdicts are facts about the deal.
    strategy: str | None = None  # A class in strategies.py.
    play_version: int | None = None  # Raise it whenever the play changes, so that databases do not mix the two.


SOLVER = Player("solver", "every card")
_WEAKEST_FIRST = (
    Player("casual", "top cards", "Casual", play_version=1),
    Player("greedy", "top cards", "Greedy", play_version=1),
    Player("expert", "face-up cards", "Expert", play_version=2),
    SOLVER,
)
PLAYERS = {player.name: player for player in _WEAKEST_FIRST}


def what_is_seen_by(name: str) -> str:
    """Any other name is that of a user's function, which sees what the expert does."""
    return PLAYERS.get(name, PLAYERS["expert"]).sees
