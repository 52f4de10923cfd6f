"""A list in which exits wait for each other, against a plain set of the exits that are not lost."""

import random

import pytest

from kingsley.kernels.bounds.exit_lists import (
    NO_EXIT,
    add_exit,
    exit_at,
    first_untried_in_reach,
    forget_exit_lists,
    new_exit_lists,
    reaches_listed_exit,
    reaches_winning_exit,
    settle_exit,
)
from kingsley.kernels.bounds.exits import can_reach
from kingsley.kernels.core.tree import new_meter


def random_resources(chance):
    return tuple(sum(chance.randint(0, 3) << (8 * byte) for byte in (0, 3)) for _ in range(2))


def empty_list(rows):
    exit_lists = new_exit_lists(2, rows, 2)
    forget_exit_lists(exit_lists)
    return exit_lists, exit_lists.lists[1]


@pytest.mark.parametrize("seed", range(20))
def test_a_state_reaches_a_listed_exit_exactly_when_it_reaches_one_that_is_not_lost(seed):
    chance, meter = random.Random(seed), new_meter()
    exit_lists, exit_list = empty_list(2000)
    exits = exit_lists.exits
    unlisted = sorted({random_resources(chance) for _ in range(120)})
    chance.shuffle(unlisted)
    alive, winning, most_waiting = set(), set(), 0
    for _ in range(250):
        state = random_resources(chance)
        untried = first_untried_in_reach(exits, exit_list, state)
        if unlisted and chance.random() < 0.6:
            alive.add(exit := unlisted.pop())
            add_exit(meter, exit_lists, exit_list, exit)
        elif untried != NO_EXIT:
            exit, is_winning = exit_at(exits, untried), chance.random() < 0.03
            settle_exit(meter, exit_lists, exit_list, exit, is_winning)
            winning.add(exit) if is_winning else alive.remove(exit)
        most_waiting = max(most_waiting, len(alive) - (exit_list.end - exit_list.first))
        assert reaches_listed_exit(exits, exit_list, state) == any(can_reach(state, exit) for exit in alive)
        assert reaches_winning_exit(exits, exit_list, state) == any(can_reach(state, exit) for exit in winning)
    assert most_waiting > 10 and not meter.is_overrun


def test_an_exit_with_no_room_to_wait_overruns_the_meter():
    meter = new_meter()
    exit_lists, exit_list = empty_list(6)
    for reserve_height in range(2):
        add_exit(meter, exit_lists, exit_list, (reserve_height, 0))
    assert not meter.is_overrun
    add_exit(meter, exit_lists, exit_list, (2, 0))
    assert meter.is_overrun
