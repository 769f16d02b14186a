"""What all compiled loops (kernels) share: bit tricks and a random stream.

Numba turns a mix of unsigned words and plain integers into floats, so constants that meet
a genome are np.uint64 too.
"""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

type Word = Any  # 64 bits, one for each locus
type Words = NDArray[np.uint64]
type Rows = NDArray[np.int64]
type Floats = NDArray[np.float64]
type Stream = NDArray[np.uint64]  # one word: the state of a SplitMix64 generator

ZERO, ONE = np.uint64(0), np.uint64(1)
GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio: SplitMix64's stride
UNIT = 2.0**-53  # turns the top 53 bits of a word into a fraction

# Numba compiles a kernel again only if the kernel's own file changes, not if something that it
# takes from another file does. So the checksum of those files is part of its name on disk.
SHARED_FILES = ("model/kernels.py", "model/population.py", "agents/actions.py")
_CHECKSUM = zlib.crc32(b"".join((Path(__file__).parents[1] / f).read_bytes() for f in SHARED_FILES))


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a function on first use, and keep the result on disk."""
    function.__qualname__ += f"_{_CHECKSUM:08x}"
    return cast(F, numba.njit(cache=True, error_model="numpy")(function))


def all_loci(length: int) -> Word:
    return np.uint64(2**length - 1)


@kernel
def bit(locus: int) -> Word:
    return ONE << np.uint64(locus)


@kernel
def count_bits(word: Word) -> int:
    count = 0
    while word:  # the compiler knows this loop, and makes it one instruction
        word &= word - ONE
        count += 1
    return count


@kernel
def scramble(word: Word) -> Word:
    """A one-to-one hash: the output function of SplitMix64 (Steele, Lea and Flood 2014)."""
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@kernel
def coins(stream: Stream) -> Word:
    """Sixty-four fair coins."""
    stream[0] += GOLDEN
    return scramble(stream[0])


@kernel
def many_coins(stream: Stream, count: int) -> Words:
    """What `count` calls of `coins` would give, made several at a time."""
    words, state = np.empty(count, np.uint64), stream[0]
    for i in range(count):
        state += GOLDEN
        words[i] = scramble(state)
    stream[0] = state
    return words


@kernel
def uniform(stream: Stream) -> float:
    """A number from 0 up to, but not including, 1."""
    return float(np.int64(coins(stream) >> np.uint64(11))) * UNIT


@kernel
def below(stream: Stream, limit: int) -> int:
    """A whole number from 0 up to, but not including, `limit`."""
    return int(uniform(stream) * limit)


@kernel
def biased_coins(stream: Stream, length: int, chance: float) -> Word:
    """A word in which each of `length` bits is set with the given chance."""
    word = ZERO
    if chance > 0:
        for locus in range(length):
            word |= np.uint64(uniform(stream) < chance) << np.uint64(locus)
    return word
