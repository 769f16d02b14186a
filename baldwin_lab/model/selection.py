"""The two ways to draw parents. Each returns `count` independent draws of a row."""

import math

import numpy as np

from baldwin_lab.model.kernels import Floats, Rows, Stream, below, kernel, uniform


@kernel
def proportionate(fitness: Floats, count: int, stream: Stream) -> Rows:
    """A roulette wheel. If nobody has any fitness, all have the same chance."""
    size = len(fitness)
    total = fitness.sum()
    # The wheel is `size` long. An agent's slice ends at ends[row].
    ends, end, last = np.empty(size), 0.0, 0
    for row in range(size):
        width = fitness[row] / total * size if total > 0 else 1.0
        end += width
        ends[row] = min(end, size)
        last = row if width > 0 else last
    ends[last:] = size  # rounding must not leave a gap at the end
    # Noting whose slice holds each whole number makes a spin take constant time. That row is
    # the number of slices that have ended by then.
    first = np.zeros(size + 1, np.int32)
    for row in range(size):
        first[math.ceil(ends[row])] += 1
    for mark in range(size):
        first[mark + 1] += first[mark]
    chosen = np.empty(count, np.int64)
    for draw in range(count):
        ball = uniform(stream) * size
        row = first[int(ball)]
        row += ends[row] <= ball  # the usual single step, without a branch to mispredict
        while ends[row] <= ball:
            row += 1
        chosen[draw] = row
    return chosen


@kernel
def rank(fitness: Floats, count: int, stream: Stream) -> Rows:
    """Linear ranking, without a sort.

    The fitter of two different agents wins. An agent so wins in proportion to the number of
    others that it beats, with equals counting half, and that number is its rank.
    """
    size = len(fitness)
    chosen = np.empty(count, np.int64)
    for draw in range(count):
        one, other = below(stream, size), below(stream, size - 1)
        other += other >= one
        chosen[draw] = one if fitness[one] >= fitness[other] else other
    return chosen


SELECTIONS = {"proportionate": proportionate, "rank": rank}
