"""Late positions, and an exhaustive search over real piles that knows nothing but the rules."""

import random
from functools import cache

from kingsley.game.cards import RANK_OF, rank_letter, wrapped
from kingsley.game.position import Position
from kingsley.game.table import Table
from kingsley.game.validation import check_position
from kingsley.game.variant import find_variant


def late_position(seed, game_name, rules_name, cards_left=None):
    """Cards are lifted off full foundations, a few piles losing most of them, and dealt out at random."""
    chance, variant = random.Random(f"{seed} {game_name} {rules_name}"), find_variant(game_name, rules_name)
    game, rules = variant.game, variant.rules
    foundations = [[rank_letter(rank) for rank in run] for run in game.foundations]
    losers = chance.choices(foundations, k=chance.randint(2, 6))
    loose = []
    for _ in range(cards_left or variant.tableau_piles + chance.randint(2, 13) + 4 * (game.decks - 2)):
        loose.append(chance.choice([pile for pile in losers if pile] or [pile for pile in foundations if pile]).pop())
    chance.shuffle(loose)

    has_stock = chance.random() < (0.3 if game.builds_on_tableau else 0.6)
    is_refilled = has_stock and rules.refills_tableau
    fullness = 1 if is_refilled else 0.2 if game.builds_on_tableau else 0.9
    tableau = [[loose.pop()] if chance.random() < fullness else [] for _ in range(variant.tableau_piles)]
    reserves, waste, stock = [[] for _ in range(game.reserves)], [loose.pop()], []
    homes = [waste, waste, *reserves[: chance.randint(0, game.reserves)], *([stock, stock] if has_stock else [])]
    for card in loose:
        pile = chance.choice(tableau)
        if game.builds_on_tableau and pile and RANK_OF[card] in (wrapped(RANK_OF[pile[-1]] + i) for i in (-1, 1)):
            pile.append(card)
        else:
            chance.choice([home for home in homes if home is waste or home is stock or len(home) < 13]).append(card)
    groups = (tuple(map(tuple, group)) for group in (foundations, reserves, tableau))
    position = Position(game_name, rules_name, *groups, tuple(waste), tuple(stock))
    check_position(position)
    return position


def can_be_won(position, limit=3000, forbidden=lambda move: False):
    """True or False, or None if there are more than `limit` positions. Positions that differ only in the order of
    like piles count as one."""
    table = Table(position)
    waiting, seen = [table.piles], set()
    while waiting and len(seen) < limit:
        piles = table.piles = waiting.pop()
        if table.is_won:
            return True
        # Moves to a foundation are tried first, and moves from one last.
        for move in sorted(table.legal_moves(), key=lambda move: (move[0] != "f", "-f" in move)):
            if not forbidden(move):
                table.piles = piles | {name: list(piles[name]) for name in (*move.split("-"), "s")}  # "s" for a refill.
                table.play(move)
                if (key := _key(table.piles)) not in seen:
                    seen.add(key)
                    waiting.append(table.piles)
    return None if waiting else False


def _key(piles):
    return " ".join(sorted([_like_piles(name) + "".join(pile) for name, pile in piles.items()]))


@cache
def _like_piles(name):
    return f"f{(int(name[1:]) - 1) // 4}" if name[0] == "f" else "t" if name[0] == "t" else name


def needs_transfers(position):
    return can_be_won(position, forbidden=lambda move: move[0] == "f" and "-f" in move) is False


def needs_taking_back(position):
    return can_be_won(position, forbidden=lambda move: move[0] == "f" and "-t" in move) is False
