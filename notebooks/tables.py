"""The tables of the notebooks, the README and docs/study.md. Brackets hold 95% intervals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from IPython.display import Markdown

import habits
import kingsley
import study
import tips
from kingsley.game.rules import GAMES
from loss_checks import CONTRADICTED, POOL, SAT, most_false_losses, unchecked
from plan import (
    GAME,
    LADDERS,
    LOSSES_CHECKED,
    MASTER_DEALS,
    PLAYER_CHANGES,
    PLAYERS,
    QUOTED_RATES,
    RUNS,
    WIKIPEDIA,
    WITH_MASTER,
    Run,
    run_of,
)

_PLAYER_COLUMNS = [f"`{player}`" for player in PLAYERS]
_HEADLINE = {
    "pysol": "Is refilled from the stock, as in PySolFC",
    "refilled": "Is refilled from the stock, as on fsolitaire.com",
    WIKIPEDIA: "Is refilled from the stock. You may not put a card there",
    "written": "Stays free for any card",
}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markdown:
    lines = [header, ["---"] * len(header), *rows]
    return Markdown("\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines))


def share(rate: kingsley.Rate) -> str:
    return f"{rate.share:.2%} ({100 * rate.low:.2f} to {100 * rate.high:.2f})"


def points(difference: kingsley.Comparison) -> str:
    return f"{100 * difference.difference:+.2f} ({100 * difference.low:+.2f} to {100 * difference.high:+.2f})"


def _named(rules: str) -> str:
    return "`wikipedia`" if rules == WIKIPEDIA else f"`{rules}`"


def _shares(rules: str, game: str) -> list[str]:
    return [share(study.rate(rules, player, game)) for player in PLAYERS]


def ladder(rules: str) -> Markdown:
    rows = [(f"`{each.player}`", f"{each.deals:,}", f"{each.won:,}", share(each)) for each in study.rates(GAME, rules)]
    return table(("Player", "Deals", "Won", "Share won"), rows)


def headline() -> Markdown:
    """Make the README's table, which has room for the solver's deals and interval alone."""

    def row(rules: str, meaning: str) -> list[str]:
        solver, *others = reversed(study.rates(GAME, rules))
        shares = (f"{rate.share:.2%}" for rate in others)
        return [meaning, _named(rules), f"{solver.deals:,}", f"**{share(solver)}**", *shares]

    others = (f"`{player}`" for player in reversed(WITH_MASTER[:-1]))
    header = "An emptied space", "`--rules`", "The solver's deals", "Can be won", *others
    return table(header, [row(*item) for item in _HEADLINE.items()])


def best_blind_play() -> Markdown:
    """The last column runs from the lower limit of `master` to the upper limit of the solver."""

    def row(rules: str) -> list[str]:
        gain = study.difference(run_of(rules, "master"), run_of(rules, "expert"))
        master, solver = study.rate(rules, "master"), study.rate(rules, "solver")
        limits = f"{master.low:.1%} to {solver.high:.1%}"
        return [_named(rules), f"{master.deals:,}", share(master), points(gain), limits]

    header = "Rules", "Deals", "`master`", "Points gained on `expert`", "The best blind play wins"
    return table(header, map(row, MASTER_DEALS))


def by_rules() -> Markdown:
    rows = [(_named(rules), *_shares(rules, game)) for game, rules in LADDERS if game == GAME]
    return table(("Rules", *_PLAYER_COLUMNS), rows)


def other_games() -> Markdown:
    order = product(GAMES, (rules for game, rules in LADDERS if game == GAME))
    setups = [(game, rules) for game, rules in order if game != GAME and (game, rules) in LADDERS]
    rows = [(f"`{game}`", _named(rules), *_shares(rules, game)) for game, rules in setups]
    return table(("Game", "Rules", *_PLAYER_COLUMNS), rows)


def beside_the_quote(game: str, rules: str) -> Markdown:
    """The built-in players, and the one that follows all the rules of thumb."""
    casual, greedy, *planners = study.rates(game, rules)
    rates = [casual, greedy, study.rate(rules, tips.ALL, game), *planners]
    quoted = QUOTED_RATES[game]
    rows = [(f"`{rate.player}`", share(rate), f"{100 * (rate.share - quoted):+.1f}") for rate in rates]
    return table(("Player", "Share won", f"Points from {quoted:.0%}"), rows)


def near_the_quote(within: float) -> Markdown:
    """The runs of Acey and Kingsley whose intervals come that close to its quoted rate."""
    quoted, rates = QUOTED_RATES[GAME], (study.rate_of(run) for run in RUNS if run.game == GAME)
    near = [rate for rate in rates if rate.low - within <= quoted <= rate.high + within]
    rows = [
        (_named(rate.rules), f"`{rate.player}`", share(rate), "yes" if rate.low <= quoted <= rate.high else "no")
        for rate in sorted(near, key=lambda rate: rate.share)
    ]
    return table(("Rules", "Player", "Share won", f"{quoted:.0%} is in the interval"), rows)


def rule_changes(changes: Iterable[tuple[str, str]]) -> Markdown:
    def row(new: str, old: str) -> list[str]:
        differences = (study.difference(run_of(new, player), run_of(old, player)) for player in PLAYERS)
        return [_named(new), _named(old), *map(points, differences)]

    return table(("These rules", "less these", *_PLAYER_COLUMNS), [row(*change) for change in changes])


def player_changes(rules: str) -> Markdown:
    differences = (study.difference(run_of(rules, one), run_of(rules, other)) for one, other in PLAYER_CHANGES)
    rows = [
        (
            f"`{d.first.player}`",
            f"`{d.second.player}`",
            f"{d.deals:,}",
            f"{d.only_first:,}",
            f"{d.only_second:,}",
            points(d),
        )
        for d in differences
    ]
    return table(
        ("First", "Second", "Deals", "Only the first won", "Only the second won", "Difference in points"), rows
    )


def gains_by_tip() -> Markdown:
    def cells(rules: str, player: str) -> tuple[str, str]:
        gain = study.difference(run_of(rules, player), run_of(rules, tips.NONE))
        return share(gain.first), "" if player == tips.NONE else points(gain)

    rows = [(f"`{player}`", *cells("written", player), *cells("pysol", player)) for player in tips.PLAYERS]
    return table(("Player", "Won under `written`", "Points gained", "Won under `pysol`", "Points gained"), rows)


def habits_of_players(seeds: range) -> Markdown:
    sides = list(product(("written", "pysol"), ("greedy", "expert")))
    shares = [habits.shares(rules, player, seeds) for rules, player in sides]
    rows = [(habit, *(f"{each[habit]:.0%}" if habit in each else "" for each in shares)) for habit in habits.HABITS]
    return table(("How often it", *(f"`{player}`, `{rules}`" for rules, player in sides)), rows)


def checked_losses() -> Markdown:
    def row(run: Run) -> tuple[str, ...]:
        outcomes = Counter(study.loss_checks(run).values())
        lost, taken = study.rate_of(run).lost, outcomes.total()
        counts = lost, taken, outcomes[POOL], outcomes[SAT], unchecked(run), outcomes[CONTRADICTED]
        doubt = f"{100 * most_false_losses(run) / run.deals:.2g}"
        return f"`{run.game}`", _named(run.rules), *(f"{count:,}" for count in counts), doubt

    header = "Game", "Rules", "Lost", "Taken", "By `pool`", "By `sat`", "Unchecked", "Contradicted", "Points in doubt"
    return table(header, map(row, LOSSES_CHECKED))


def _setup_name(game: str, rules: str) -> str:
    if game == GAME:
        return _named(rules)
    return f"{_named(rules)} in `{game}`" if rules == WIKIPEDIA else "the other games' other rules"


def sizes() -> Markdown:
    """Setups that are played to the same sizes share a row."""
    setups = defaultdict(list)
    for game, rules in LADDERS:
        deals = tuple(study.rate(rules, player, game).deals for player in PLAYERS)
        setups[deals].append(_setup_name(game, rules))
    rows = [(", ".join(dict.fromkeys(names)), *(f"{each:,}" for each in deals)) for deals, names in setups.items()]
    return table(("Deals under", *_PLAYER_COLUMNS), rows)


def kinds_of_move(solution: kingsley.Solution) -> Markdown:
    names = {"s": "stock", "w": "waste", "r": "reserve", "t": "tableau", "f": "foundation"}
    counts = Counter(tuple(names[pile[0]] for pile in move.split("-")) for move in solution.moves or ())
    return table(("From", "To", "Moves"), [(*piles, count) for piles, count in counts.most_common()])


def time_outs_as_losses(rates: dict[str, kingsley.Rate]) -> Markdown:
    def row(name: str, rate: kingsley.Rate) -> tuple[object, ...]:
        low, high = study.interval(rate.won, rate.deals)
        mistaken = f"{rate.share:.1%} ({100 * low:.1f} to {100 * high:.1f})"
        return name, rate.won, rate.lost, rate.undecided, mistaken, f"{rate.low:.1%} to {rate.high:.1%}"

    header = "Search", "Won", "Proved lost", "Timed out", "Time-outs as losses", "What is known"
    return table(header, [row(*item) for item in rates.items()])
