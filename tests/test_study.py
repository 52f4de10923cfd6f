"""The stored study, and its notebooks."""

import json
import random
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import kingsley
import study
from sample_games import SETUPS

NOTEBOOKS = Path(study.__file__).parent


def test_the_stored_totals_are_those_of_the_stored_verdicts():
    records = [json.loads(line) for line in (study.FOLDER / "rates.jsonl").read_text().splitlines()]
    assert len(records) == 4 * len(SETUPS)
    for rate, record in zip(study.rates(), records, strict=True):
        verdicts = study.verdicts(rate)
        letters = "".join(verdicts.values())
        assert (rate.won, rate.lost, rate.undecided) == tuple(map(letters.count, "wl?"))
        assert record["undecided_seeds"] == [str(seed) for seed, letter in verdicts.items() if letter == "?"]


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_solving_a_sample_again_finds_no_contradiction(game, rules):
    verdicts, chance, confirmed = study.verdicts(*study.rates(game, rules, "solver")), random.Random(1), 0
    for letter in "wl":
        seeds = [seed for seed, stored in verdicts.items() if stored == letter]
        for seed in chance.sample(seeds, min(12, len(seeds))):
            verdict = kingsley.solve(kingsley.deal(seed, game, rules), max_nodes=100_000).verdict
            assert study.LETTERS[verdict] in (letter, "?"), seed
            confirmed += verdict != "undecided"
    assert confirmed >= 10


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_no_deal_that_is_proved_lost_was_won_by_a_player_or_under_stricter_rules(game, rules):
    order = ["written", "pysol-manual", "pysol"]  # Each allows every game that the next one does.
    lost = {seed for seed, letter in study.verdicts(*study.rates(game, rules, "solver")).items() if letter == "l"}
    runs = [rate for rate in study.rates(game) if order.index(rate.rules) >= order.index(rules)]
    assert len(runs) >= 4
    for rate in runs:
        assert not lost & {seed for seed, letter in study.verdicts(rate).items() if letter == "w"}, rate


@pytest.mark.parametrize("name", ["1-is-it-5-percent", "2-how-the-search-works"])
def test_the_notebooks_run_and_are_stored_with_their_output(name, monkeypatch):
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    assert sum(bool(cell.get("outputs")) for cell in notebook.cells) >= 4
    monkeypatch.setenv("STUDY_SMALL", "1")
    monkeypatch.setenv("PYTHONPATH", str(NOTEBOOKS.parent / "solver"))
    NotebookClient(notebook, resources={"metadata": {"path": NOTEBOOKS}}).execute()
