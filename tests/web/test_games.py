"""Undoing, entering and correcting cards, and the files in which games are kept."""

import shutil
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path

import pytest

import kingsley
from kingsley.game.moves import RESERVE, STOCK, TABLEAU, TURN, WASTE, Pile
from kingsley.game.position import table_of
from kingsley.game.variant import VARIANTS
from kingsley.web.disk_folder import DiskFolder
from kingsley.web.entering import redone, swapped, undone, wanted_place, with_card, without_last_card
from kingsley.web.game_store import GameStore
from kingsley.web.games import PlayedGame
from kingsley.web.new_games import followed_game
from kingsley.web.views import game_view
from naive import late_position
from sample_games import SETUPS, played


def entered(game, table):
    """The game with each card that it asks for read off a real table."""
    while place := wanted_place(game.position):
        game = with_card(game, place, table.piles[place[0]][place[1]][0])
    return game


def ranks(position):
    return {name: [card[0] for card in pile] for name, pile in table_of(position).piles.items()}


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.title)
def test_a_followed_game_asks_for_each_card_once_and_ends_with_the_whole_deal(variant):
    deal = kingsley.deal(3, *variant.names)
    table, game = table_of(deal), followed_game(variant)
    game = entered(game, table)
    while table.piles[STOCK]:
        table.play(
            move := table.legal_moves()[len(game.line) % len(table.legal_moves())] if len(game.line) % 2 else TURN
        )
        game = entered(game.after([str(move)]), table)
    assert ranks(game.start) == ranks(deal)
    assert len(game.entered) == variant.game.cards - sum(map(len, deal.foundations))


def test_a_correction_takes_back_the_moves_that_it_does_not_allow_until_it_is_reversed():
    table = table_of(kingsley.deal(3))
    game = entered(followed_game(VARIANTS[0]), table)
    source, target = play = next(move for move in table.legal_moves() if move.brings_home)
    rank, place = table.piles[source][-1][0], (source, len(table.piles[source]) - 1)
    game = game.after([str(play)]).after(("s-w",))
    wrong = with_card(game, (target, 1), "7")
    assert wrong.moves == () and "went back 2 moves" in game_view("", wrong)["note"]
    assert wanted_place(without_last_card(wrong).position) == place
    assert with_card(wrong, place, rank).position == game.position
    with pytest.raises(kingsley.InputError, match="lay in a sequence"):
        with_card(game, (target, 0), "7")


def test_undone_moves_can_be_redone_until_another_is_made():
    game = PlayedGame("", kingsley.deal(1)).after(("s-w", "s-w")).after(("s-w",))
    assert [len(each.moves) for each in (game.undone(), game.undone().undone().undone(), game.redone())] == [2, 0, 3]
    assert len(game.rewound(1).moves) == 1 and game.rewound(1).redone().redone().moves == game.moves
    assert game.rewound(0).after(("s-w", "s-w")).can_redo and not game.rewound(0).after(("s-w",)).can_redo


def test_an_undone_turn_is_asked_for_again_but_redo_remembers_it(tmp_path):
    game = dealt = entered(followed_game(VARIANTS[0]), table_of(kingsley.deal(1)))
    for index, rank in enumerate("78"):
        game = with_card(game.after(("s-w",)), (WASTE, index), rank)
    store = GameStore(DiskFolder(tmp_path))
    back = store.get(store.add(undone(undone(game))))
    assert back.position == dealt.position and wanted_place(back.after(("s-w",)).position) == (WASTE, 0)
    assert redone(redone(back)) == game
    assert redone(with_card(back.after(("s-w",)), (WASTE, 0), "9")).position.waste == ("9", "8")


def test_so_is_an_undone_refill():
    table = table_of(kingsley.deal(617, rules="pysol"))
    game = entered(followed_game(table.variant), table)
    table.play(move := next(move for move in table.legal_moves() if move.source.kind is TABLEAU))
    assert wanted_place(undone(entered(game.after([str(move)]), table)).after([str(move)]).position) == (move.source, 0)


@pytest.mark.parametrize("move", ["s-w", "w-f1"])
def test_taking_back_a_card_never_takes_a_move_or_blanks_a_buried_card(move):
    game = entered(followed_game(VARIANTS[0]), table_of(kingsley.deal(1)))
    game = with_card(game.after(("s-w",)), (WASTE, 0), "2")
    assert wanted_place(without_last_card(game).position) == (WASTE, 0)
    with pytest.raises(kingsley.InputError, match="moved or covered"):
        without_last_card(game.after((move,)))


def test_two_cards_change_places_when_every_card_is_shown():
    game = PlayedGame("", kingsley.deal(1), is_followed=True).after(("s-w",))
    position = swapped(game, (WASTE, 0), (Pile(RESERVE, 1), 0)).position
    assert (position.waste[0], position.reserves[0][0]) == (game.position.reserves[0][0], game.position.waste[0])


@pytest.mark.parametrize(
    ("game", "rules", "seeds"),
    [("deuces-and-queens", "pysol", 5), ("acey-and-kingsley", "written+no-reserve-parking+no-transfer", 4)],
)
def test_a_game_is_never_called_stuck_on_a_winning_line(game, rules, seeds):
    solutions = (kingsley.solve(kingsley.deal(seed, game, rules), max_nodes=5000) for seed in range(1, 30))
    wins = islice((solution for solution in solutions if solution.moves), seeds)
    ends = (accumulate(win.moves, kingsley.Position.play, initial=win.position) for win in wins)
    late = [position for positions in ends for position in positions if not position.stock]
    assert len(late) > 10 * seeds and not any(game_view("", PlayedGame("", position))["is_over"] for position in late)


@pytest.mark.parametrize(("game", "rules"), SETUPS[::3])
def test_a_game_that_is_called_stuck_is_lost(game, rules):
    ends = (played(seed, game, rules, 250) for seed in range(1, 13))
    endings = (late_position(seed, game, rules) for seed in range(150))
    stuck = [position for position in (*ends, *endings) if game_view("", PlayedGame("", position))["is_over"]]
    assert stuck and all(kingsley.solve(position).verdict == "unwinnable" for position in stuck)


def test_a_game_of_format_1_opens_whole(tmp_path):
    shutil.copy(Path(__file__).with_name("format_1.json"), tmp_path / f"{'0' * 16}.json")
    game = entered(followed_game(VARIANTS[0]), table_of(kingsley.deal(1)))
    game = with_card(game.after(("s-w",)), (WASTE, 0), "7").after(("s-w",)).undone()
    store = GameStore(DiskFolder(tmp_path))
    assert store.get("0" * 16) == replace(game, is_unaided=False, effort=None) and store.get(store.add(game)) == game
