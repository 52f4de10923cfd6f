"""Fills Numba's cache on two cores, so that the processes that run the tests do not each compile the same kernels."""

from concurrent.futures import ProcessPoolExecutor

import gymnasium

import kingsley
from kingsley.game.rules import GAMES


def compile_solver():
    for game in GAMES:
        kingsley.rate(game=game, deals=1, max_nodes=20_000, jobs=1)  # A batch compiles every search.
    kingsley.rate(deals=2000, max_nodes=1, jobs=1)  # A large one also compiles its chunks.


def compile_players():
    for game in GAMES:
        kingsley.ladder(["casual", "expert"], game=game, deals=1)
        gymnasium.make("kingsley.gym:Kingsley-v0", game=game)


def compile_lines():
    for game in GAMES:
        kingsley.solve(position := kingsley.deal(1, game), max_nodes=20_000)
        kingsley.hint(position, max_nodes=20_000)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for job in [pool.submit(compile_solver), pool.submit(compile_players), pool.submit(compile_lines)]:
            job.result()
