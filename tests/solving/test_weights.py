import math
from dataclasses import fields

import numpy as np
import pytest

from kingsley import InputError
from kingsley.game.variant import RESTRICTIONS, find_variant
from kingsley.kernels.expert.network import LINES
from kingsley.kernels.scoring.evaluation import MAX_SCORE, SCORE_PER_LOGIT, WEIGHT_ROWS, chance_of
from kingsley.kernels.scoring.network import quantized
from kingsley.solving.playing.calibration import correction_terms
from kingsley.solving.weights import FOLDER, weights_for
from kingsley.solving.weights.files import EXPERT, FEATURES, SOLVER, read_weights, write_weights
from kingsley.training.recipes import RECIPES, Stage
from searching import how_made


@pytest.mark.parametrize(
    ("network", "rules", "fitted_for"),
    [
        ("solver", "written+no-transfer", "written"),
        ("solver", "written+cells=2+no-take-back+no-transfer", "written+no-take-back+no-transfer"),
        ("expert", "written+cells=1+no-take-back", "written"),
        ("expert", "wikipedia", "pysol"),
        ("expert", "pysol-manual+cells=2+no-transfer", "pysol"),
    ],
)
def test_rules_without_weights_of_their_own_take_the_nearest(network, rules, fitted_for):
    expected = quantized(read_weights(FOLDER / f"{network}.acey-and-kingsley.{fitted_for}.npz", network))
    assert np.array_equal(weights_for(find_variant(rules_name=rules), network), expected)


def _known_fields(stage):
    return {field.name: stage[field.name] for field in fields(Stage)}


def test_each_file_has_a_recipe_and_was_made_by_that_recipe_at_full_size():
    assert {file.stem for file in FOLDER.glob("*.npz")} == {recipe.name for recipe in RECIPES}
    for recipe in RECIPES:
        made = how_made(file := FOLDER / f"{recipe.name}.npz")
        assert read_weights(file, recipe.network).shape == (LINES if recipe.network == EXPERT else WEIGHT_ROWS, 32)
        assert made["by"].startswith("kingsley.training") and (made["from"] is not None) == recipe.has_options
        assert [Stage(**_known_fields(stage)) for stage in made["stages"]] == list(recipe.stages)
        assert made.get("calibration_games", 0) == recipe.calibration_games


def test_the_weights_take_under_ten_megabytes():
    assert sum(file.stat().st_size for file in FOLDER.glob("*.npz")) < 10**7


@pytest.mark.parametrize(("network", "other"), [(SOLVER, EXPERT), (EXPERT, SOLVER)])
def test_a_file_for_other_features_is_refused(network, other, tmp_path, monkeypatch):
    weights, (same, swapped, bare, others) = np.ones((99, 32)), (tmp_path / f"{name}.npz" for name in "abcd")
    write_weights(same, network, weights, {})
    write_weights(others, other, weights, {})
    with monkeypatch.context() as patch:
        patch.setitem(FEATURES[network], "rows", FEATURES[network]["rows"][::-1])  # The same number of rows.
        write_weights(swapped, network, weights, {})
    np.savez(bare, weights=weights)
    assert np.array_equal(read_weights(same, network), weights)
    for file in (swapped, bare, others):
        with pytest.raises(InputError, match="other features"):
            read_weights(file, network)


def test_a_score_gives_its_chance_without_the_machines_exp():
    for score in (*range(-MAX_SCORE, MAX_SCORE, 97), 0):
        assert chance_of(score) == pytest.approx(1 / (1 + math.exp(-score / SCORE_PER_LOGIT)), rel=1e-10)


def test_each_option_has_terms_of_its_own_in_the_correction_of_the_chances():
    names = ["pysol", "pysol-manual", "pysol+cells=2", "pysol+cells=5", *(f"pysol+{name}" for name in RESTRICTIONS)]
    assert len({tuple(correction_terms(find_variant(rules_name=name), 30, 100)) for name in names}) == len(names)
