import json
import random

import numpy as np
import pytest

import kingsley
from commands import records, run
from kingsley.game.cards import DECK
from kingsley.game.dealing import seeded_pack
from kingsley.game.language import speaking
from kingsley.game.rules import GAMES
from sample_games import PLAIN_SETUPS

PACK = seeded_pack(GAMES["acey-and-kingsley"], 617)
TYPED = " ".join(PACK)


@pytest.mark.parametrize(("game", "rules"), [*PLAIN_SETUPS, ("aces-and-kings", "pysol+cells=2")])
@pytest.mark.parametrize("form", ["", "--json"])
def test_a_printed_pack_reads_back_as_its_seeds_deal(game, rules, form):
    for seed in (617, 10**19):
        printed = run(f"deal {seed} --pack --game {game} --rules {rules} {form}").stdout
        assert kingsley.read_position(printed) == kingsley.deal(seed, game, rules)


def test_a_file_may_have_several_packs_and_tables():
    text = run("deal 7 1 --pack").stdout + run("deal 34").stdout + run("deal 2 --pack").stdout
    bare = "\n".join(line for line in run("deal 7 1 --pack").stdout.splitlines() if line.startswith("Pack"))
    assert [record["verdict"][0] for record in records(run("solve --file - --json", text))] == list("uwuw")
    assert [record["verdict"][0] for record in records(run("solve --file - --json", bare))] == list("uw")


@pytest.mark.parametrize(
    "pack",
    [PACK, iter(PACK), np.array(PACK), TYPED, ",\n".join(PACK).lower().replace("t", "10"), PACK[8:]],
)
def test_a_pack_may_be_any_list_or_string_and_may_lack_the_bases(pack):
    assert kingsley.deal(pack=pack) == kingsley.deal(617)


def test_a_pack_is_read_as_people_type_it():
    french = TYPED.translate(
        str.maketrans({"T": "10", "J": "V", "Q": "D", "K": "R"} | dict(zip("CSHD", "TPCK", strict=True)))
    )
    wrapped = "Tuesday's game\npack:\n" + "\r\n".join(" ".join(PACK[first : first + 13]) for first in range(0, 104, 13))
    for text in f"Paquet : {french}", wrapped, "Pack," + ",".join(PACK), json.dumps({"pack": french.split()}):
        assert kingsley.read_position(text) == kingsley.deal(617)
    with speaking("fr"):
        assert kingsley.read_position(run("deal 617 --pack").stdout) == kingsley.deal(617)


@pytest.mark.parametrize("has_suits", [True, False])
def test_the_first_aces_and_kings_are_laid_out_and_the_rest_keep_their_order(has_suits):
    pack = [card if has_suits else card[0] for card in DECK * 2]
    random.Random(1).shuffle(pack)
    deal = kingsley.deal(pack=pack)
    for (base,) in deal.foundations:
        pack.remove(base)
    assert [pile[0][0] for pile in deal.foundations] == list("AAAAKKKK")
    assert (deal.reserves[0], deal.reserves[1]) == (tuple(pack[0:26:2]), tuple(pack[1:26:2]))
    assert [*sum(deal.tableau, ()), *deal.stock] == pack[26:]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Pack: {TYPED[:-3]}", "line 1: the pack has 103 cards, and Acey and Kingsley has 104: one .* missing"),
        (f"Pack: 2C {TYPED[3:]}", "one 2 too many, and one A missing"),
        (f"Pack: {TYPED[:-2]} ?", "a pack has every card"),
        (f"Pack: {TYPED}\nZZ", "line 2: 'ZZ' is not a card"),
        (f"Pack: {TYPED}\nWaste: -", "line 2: give either a pack or the piles"),
        (f"Game: Racing Aces\nPack: {TYPED}", "Racing Aces has 156"),
        ("Pack:", "has 0 cards"),
        ('{"pack": 617}', "must be a list of cards"),
    ],
)
def test_a_bad_pack_is_refused_with_its_cause(text, cause):
    with pytest.raises(kingsley.InputError, match=cause):
        kingsley.read_position(text)


def test_a_deal_takes_a_seed_or_a_pack():
    for options in {}, {"seed": 617, "pack": PACK}:
        with pytest.raises(kingsley.InputError, match="either a seed or a pack"):
            kingsley.deal(**options)
