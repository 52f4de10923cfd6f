"""Late positions, and an exhaustive search over real piles that knows nothing but the rules."""

import random
from functools import cache
from itertools import count

from kingsley.game.cards import RANK_OF, rank_letter, wrapped
from kingsley.game.moves import STOCK
from kingsley.game.position import Position, table_of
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

    has_stock = chance.random() < (0.6 if game.has_cells else 0.3)
    is_refilled = has_stock and rules.refills_tableau
    fullness = 1 if is_refilled else 0.9 if game.has_cells else 0.2
    tableau = [[loose.pop()] if chance.random() < fullness else [] for _ in range(variant.tableau_piles)]
    reserves, waste, stock = [[] for _ in range(game.reserves)], [loose.pop()], []
    homes = [waste, waste, *reserves[: chance.randint(0, game.reserves)], *([stock, stock] if has_stock else [])]
    for card in loose:
        pile = chance.choice(tableau)
        if not game.has_cells and pile and RANK_OF[card] in (wrapped(RANK_OF[pile[-1]] + i) for i in (-1, 1)):
            pile.append(card)
        else:
            chance.choice([home for home in homes if home is waste or home is stock or len(home) < 13]).append(card)
    groups = (tuple(map(tuple, group)) for group in (foundations, reserves, tableau))
    position = Position(game_name, rules_name, *groups, tuple(waste), tuple(stock))
    check_position(position)
    return position


def late_positions(game, rules, first_seed=0):
    return (late_position(seed, game, rules) for seed in count(first_seed))


def can_be_won(position, limit=3000, forbidden=lambda move: False):
    """True or False, or None if there are more than `limit` positions. Positions that differ only in the order of
    like piles count as one."""
    table = table_of(position)
    waiting, seen = [table.piles], set()
    while waiting and len(seen) < limit:
        piles = table.piles = waiting.pop()
        if table.is_won:
            return True
        # Moves to a foundation are tried first, and moves from one last.
        for move in sorted(table.legal_moves(), key=lambda move: (move.source.kind != "f", move.target.kind == "f")):
            if not forbidden(move):
                table.piles = piles | {pile: list(piles[pile]) for pile in (*move, STOCK)}  # The stock may refill.
                table.play(move)
                if (key := _key(table.piles)) not in seen:
                    seen.add(key)
                    waiting.append(table.piles)
    return None if waiting else False


def _key(piles):
    return " ".join(sorted([_like_piles(name) + "".join(pile) for name, pile in piles.items()]))


@cache
def _like_piles(pile):
    return f"f{(pile.number - 1) // 4}" if pile.kind == "f" else "t" if pile.kind == "t" else str(pile)


def needs_transfers(position):
    return can_be_won(position, forbidden=lambda move: move.is_transfer) is False


def needs_taking_back(position):
    return can_be_won(position, forbidden=lambda move: (move.source.kind, move.target.kind) == ("f", "t")) is False
