"""Tests call the expert's kernels with these arguments."""

from kingsley.kernels.expert.memory import new_expert_memory
from kingsley.solving.bridge.encoding import new_board
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import EXPERT


def kernel_arguments(variant):
    return kind_of(variant), new_board(variant), new_expert_memory(weights_for(variant, EXPERT)[0])
