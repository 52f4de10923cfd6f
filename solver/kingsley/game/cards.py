"""Cards are short strings: a rank, then a suit if it is known, as in "TH" or "7"."""

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CSHD"
ACE, QUEEN, KING = 1, 12, 13
UNSEEN: Card = "?"  # A card that the player has not seen, or has forgotten.

DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

# The rank of every spelling of a card, from 1 for an ace to 13 for a king.
RANK_OF: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in (*DECK, *RANKS)}


def rank_letter(rank: int) -> str:
    return RANKS[rank - 1]


def wrapped(rank: int) -> int:
    """Return the rank on a circle where an ace follows a king."""
    return (rank - 1) % KING + 1
