"""`python -m kingsley.training`"""

from importlib.util import find_spec
from pathlib import Path

import click

from kingsley.analysis.workers import job_count
from kingsley.game.errors import InputError
from kingsley.solving.weights import FOLDER
from kingsley.training.recipes import RECIPES

_folder, _count = click.Path(file_okay=False, path_type=Path), click.IntRange(min=1)


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option(
    "--out", type=_folder, default=FOLDER, help="Where the weights go. By default they replace the package's."
)
@click.option("--checkpoints", type=_folder, default="build/training", show_default=True)
@click.option("--games", type=_count, help="Play so many for each network, in place of its recipe's number.")
@click.option("--jobs", type=_count, help="Games played at once. By default, one a core.")
def main(names: tuple[str, ...], out: Path, checkpoints: Path, games: int | None, jobs: int | None) -> None:
    """Make the weights files again: all, or those with a NAME such as solver.racing-aces.pysol or just solver.

    If it is stopped, the same command goes on from the last round that it finished.
    """
    meant = {name: [each for each in RECIPES if f"{each.name}.".startswith(f"{name.rstrip('.')}.")] for name in names}
    if unknown := [name for name in names if not meant[name]]:
        raise click.UsageError(
            "\n".join([f"no weights are called {unknown[0]}. These are:", *(r.name for r in RECIPES)])
        )
    if not (find_spec("jax") and find_spec("optax")):
        raise click.ClickException("training needs JAX and Optax: pip install '.[train]'")
    from kingsley.training.fitting import checkpoint_of, fit

    recipes = [each for each in RECIPES if not names or any(each in found for found in meant.values())]
    if games:
        recipes = [each.with_games(games) for each in recipes]
    try:
        for folder in (out, checkpoints):
            folder.mkdir(parents=True, exist_ok=True)
        for recipe in recipes:
            fit(recipe, out, checkpoints, job_count(jobs))
    except (InputError, OSError) as error:
        raise click.ClickException(str(error)) from None
    for recipe in recipes:  # Only now, so that a run which is stopped does not make its first files again.
        checkpoint_of(recipe, checkpoints).unlink()


if __name__ == "__main__":
    main()
