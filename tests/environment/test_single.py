"""The environment for one game, against the plain rules and Gymnasium's own checks."""

import copy
import pickle
import random
import subprocess
import sys
import warnings
from collections import Counter
from dataclasses import replace
from importlib import import_module

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import kingsley
from kingsley.game.cards import RANK_OF
from kingsley.game.position import piles_of
from kingsley.kernels.core.counts import one_card
from kingsley.kernels.kinds.interface import FourWay, foundations_hold
from sample_games import ending, sized

ID = "kingsley.gym:Kingsley-v0"
GAMES = ["acey-and-kingsley", "aces-and-kings", "racing-aces", "deuces-and-queens"]
RACING = FourWay(piles=6, seam=6)


def new_env(**options):
    return gymnasium.make(ID, **options).unwrapped


def legal_names(env):
    return {name for name, is_legal in zip(env.action_names, env.action_masks(), strict=True) if is_legal}


def random_game(env, seed, steps):
    """Yield the observation before each step. Plays are preferred, so that the foundations grow."""
    chance = random.Random(seed)
    observation, info = env.reset(options={"deal": seed})
    for _ in range(steps):
        yield observation
        if not len(legal := info["action_mask"].nonzero()[0]):
            return
        plays = [action for action in legal if "-f" in env.action_names[action] and env.action_names[action][0] != "f"]
        observation, _, terminated, _, info = env.step(
            chance.choice(plays if plays and chance.random() < 0.8 else legal)
        )
        assert terminated == (not info["action_mask"].any())


def ranks_that_can_go_home(position):
    """Try every series of transfers, on the heights of the foundations alone."""
    runs = position.variant.game.foundations
    seen = {tuple(sorted(zip(runs, map(len, position.foundations), strict=True)))}
    waiting, ranks = list(seen), set()
    while waiting:
        piles = waiting.pop()
        ranks |= {run[height] for run, height in piles if height < len(run)}
        for giver, (run, height) in enumerate(piles if position.variant.has_transfers else ()):
            for taker, (other, size) in enumerate(piles):
                if height and giver != taker and other[size : size + 1] == run[height - 1 : height]:
                    after = list(piles)
                    after[giver], after[taker] = (run, height - 1), (other, size + 1)
                    if (key := tuple(sorted(after))) not in seen:
                        seen.add(key)
                        waiting.append(key)
    return ranks


def automatic_actions(position):
    ranks = ranks_that_can_go_home(position)
    tops = {str(pile): RANK_OF[cards[-1]] for pile, cards in piles_of(position).items() if cards}
    plays = {f"{pile}-f" for pile, rank in tops.items() if pile[0] in "wrt" and rank in ranks}
    others = {move for move in position.legal_moves() if move == "s-w" or (move[0] in "wr" and "-t" in move)}
    return plays | {move.rstrip("123456") if position.variant.game.has_cells else move for move in others}


def check_observation(env, observation):
    position, parts = env.position, {name: list(observation[part]) for name, part in env.observation_parts.items()}
    assert observation in env.observation_space
    assert parts.pop("foundations") == list(map(len, position.foundations))
    for name, cards in ("home", sum(position.foundations, ())), ("in_stock", position.stock):
        counts = Counter(map(RANK_OF.get, cards))
        assert parts.pop(name) == [counts[rank] for rank in range(1, 14)]
    for pile, cards in piles_of(position).items():
        if (row := parts.pop(str(pile), None)) is not None:
            from_the_top = [RANK_OF[card] for card in (cards if str(pile) == "s" else cards[::-1])]
            assert row == from_the_top + [0] * (len(row) - len(cards))
    assert not parts


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("transfers", "stock"), [("auto", "hidden"), ("manual", "seen")])
def test_gymnasiums_checks_pass_without_a_warning(game, transfers, stock):
    env = new_env(game=game, transfers=transfers, stock=stock)
    import_module("matplotlib")  # As an old one loads, it warns of its own use of pyparsing.
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)


@sized(4, 60)
def test_automatic_actions_are_those_of_the_plain_rules(game, rules, size):
    env = new_env(game=game, rules=rules, stock="seen")
    for seed in range(1, 1 + (size // 2 if game == "racing-aces" else size)):
        positions = []
        for observation in random_game(env, seed, 1000):
            assert legal_names(env) == automatic_actions(env.position)
            check_observation(env, observation)
            positions.append(env.position)
        assert len(set(positions)) == len(positions) < 1000  # Each legal action changes the table, and none circles.


def test_counts_that_promise_too_much_make_no_action_legal():
    by_hand, env = new_env(game="racing-aces", transfers="manual"), new_env(game="racing-aces")
    refused = 0
    for seed in range(1, 7):
        for count, _ in enumerate(random_game(by_hand, seed, 200)):
            if count % 5 == 0:
                observation, _ = env.reset(options={"position": by_hand.position})
                position = env.position
                assert legal_names(env) == automatic_actions(position)
                home = sum(int(count) * one_card(rank) for rank, count in enumerate(observation[16:29], 1))
                tops = [(f"t{number}-f", pile[0]) for number, pile in enumerate(position.tableau, 1) if pile]
                fitting = {name for name, card in tops if foundations_hold(RACING, home + one_card(RANK_OF[card]))}
                refused += len(fitting - legal_names(env))
    assert refused


@sized(2, 30)
def test_manual_actions_are_the_legal_moves(game, rules, size):
    env = new_env(game=game, rules=rules, transfers="manual")
    for seed in range(1, size + 1):
        for count, observation in enumerate(random_game(env, seed, 250)):
            assert legal_names(env) == set(() if env.position.is_won else env.position.legal_moves())
            assert len(env.moves) == count
            check_observation(env, observation)


@pytest.mark.parametrize("game", GAMES)
def test_a_solution_earns_one_reward_at_its_end(game):
    env, solution = new_env(game=game, transfers="manual"), kingsley.solve(kingsley.deal(1, game))
    env.reset(options={"deal": 1})
    steps = [env.step(env.action_names.index(move))[1:4] for move in solution.moves]
    assert steps == [(0, False, False)] * (len(steps) - 1) + [(1, True, False)]
    assert env.moves == solution.moves and env.position.is_won and not env.action_masks().any()
    assert env.step(0)[1:3] == (0, True)


def test_an_automatic_win_is_a_real_one():
    env = new_env()
    seed = next(seed for seed in range(1, 500) if list(random_game(env, seed, 1000)) and env.position.is_won)
    kingsley.verify(kingsley.deal(seed), env.moves)
    assert any(move.count("f") == 2 for move in env.moves)


@pytest.mark.parametrize("transfers", ["auto", "manual"])
@pytest.mark.parametrize(("game", "rules"), [("acey-and-kingsley", "written"), *((game, "pysol") for game in GAMES)])
def test_a_hidden_stock_shows_nothing_until_a_card_differs(game, rules, transfers):
    options = {"game": game, "rules": rules, "transfers": transfers, "render_mode": "ansi"}
    start, chance, alike = kingsley.deal(5, game, rules), random.Random(1), 20
    rest = sorted(start.stock[alike:], key=lambda card: card[0] == start.stock[alike][0])
    deals = start, replace(start, stock=(*start.stock[:alike], *rest))

    seeing = [new_env(**options, stock="seen").reset(options={"position": deal})[0] for deal in deals]
    assert not np.array_equal(*seeing)
    one, other = envs = [new_env(**options) for _ in deals]
    results = [env.reset(options={"position": deal}) for env, deal in zip(envs, deals, strict=True)]
    while len(start.stock) - len(one.position.stock) <= alike:
        assert pickle.dumps(results[0]) == pickle.dumps(results[1]) and one.render() == other.render()
        action = chance.choice([0, *one.action_masks().nonzero()[0]])
        results = [env.step(action) for env in envs]
    assert not np.array_equal(results[0][0], results[1][0])


def test_an_illegal_action_changes_nothing_and_counts_as_a_step():
    env = gymnasium.make(ID)
    first, info = env.reset(options={"deal": 617})
    steps = [env.step(info["action_mask"].argmin()) for _ in range(2000)]
    assert all(np.array_equal(step[0], first) and step[1:3] == (0, False) for step in steps)
    assert [step[3] for step in steps] == [False] * 1999 + [True]
    assert env.unwrapped.position == kingsley.deal(617) and env.unwrapped.moves == ()


def test_the_seed_of_a_reset_chooses_the_deals():
    def deals(seed):
        env.reset(seed=seed)
        return [env.reset() and env.deal for _ in range(3)]

    env = new_env(rules="pysol")
    assert deals(1) == deals(1) != deals(2) and len(set(deals(1))) == 3 and min(deals(1)) >= 10**12
    assert env.position == kingsley.deal(env.deal, rules="pysol")
    for seed in ("#ms617", 10**20 - 1):
        check_observation(env, env.reset(options={"deal": seed})[0])
        assert env.position == kingsley.deal(seed, rules="pysol")


def test_masks_suit_gymnasium_and_sb3():
    env = gymnasium.make(ID)
    _, info = env.reset(seed=1)
    masks = env.get_wrapper_attr("action_masks")()
    assert masks.dtype == bool and np.array_equal(masks, info["action_mask"])
    assert all(masks[env.action_space.sample(info["action_mask"])] for _ in range(50))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env = new_env()
    list(random_game(env, 3, 30))
    twin, before = clone(env), env.position
    observation = twin.step(0)[0]
    assert env.position == before and twin.position == before.play("s-w")
    assert np.array_equal(env.step(0)[0], observation)


@pytest.mark.parametrize("game", GAMES)
def test_pictures_keep_their_size_and_follow_the_game(game):
    env = new_env(game=game, render_mode="rgb_array")
    pictures = [env.render() for _ in random_game(env, 1, 8)]
    assert len({picture.shape for picture in pictures}) == 1 and len({each.tobytes() for each in pictures}) == 8


def test_text_reads_back_as_the_position():
    for stock, expected in ("seen", kingsley.deal(617)), ("hidden", kingsley.deal(617).hidden()):
        env = new_env(stock=stock, render_mode="ansi")
        env.reset(options={"deal": 617})
        assert kingsley.read_position(env.render()) == expected


@pytest.mark.parametrize("name", ["game", "rules", "transfers", "stock"])
@pytest.mark.parametrize("junk", ["other", 1, ["auto"]])
def test_a_wrong_argument_is_an_input_error(name, junk):
    for make in gymnasium.make, gymnasium.make_vec:
        with pytest.raises(kingsley.InputError, match=name):
            make(ID, **{name: junk})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deal": 0}, "bad seed"),
        ({"seed": 617}, "'deal' or 'position'"),
        (617, "dictionary"),
        ({"position": 617}, "expected a Position"),
        ({"position": kingsley.deal(1, rules="pysol")}, "pysol rules, but"),
        ({"position": kingsley.deal(1).hidden()}, "reshuffled"),
        ({"position": ending("KQJ"), "deal": 1}, "either"),
    ],
)
def test_a_wrong_option_leaves_the_game_as_it_was(options, cause):
    env = new_env()
    env.reset(options={"deal": 617})
    with pytest.raises(kingsley.InputError, match=cause):
        env.reset(options=options)
    assert env.position == kingsley.deal(617)


@pytest.mark.parametrize("action", [-1, 11, 1.0, "s-w", None, True, [0], 10**30])
def test_what_is_no_action_is_an_input_error(action):
    env = new_env()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    with pytest.raises(kingsley.InputError, match="from 0 to 10"):
        env.step(action)


def test_only_the_environment_needs_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; from kingsley import *; print('rest'); import kingsley.gym"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ended.stdout == "rest\n" and "kingsley[gym]" in ended.stderr.splitlines()[-1]
