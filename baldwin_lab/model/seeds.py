"""Seeds: one whole number fixes a run."""

import hashlib
import secrets

import numpy as np

from baldwin_lab.errors import ParameterError, quote
from baldwin_lab.typed_numbers import AmbiguousNumber, read_number

MAX_SEED = 10**15 - 1  # of those that we draw, since a spreadsheet keeps 15 digits
MAX_GIVEN_SEED = 2**63 - 1  # tables keep seeds as 64-bit integers


def draw_seed() -> int:
    return secrets.randbelow(MAX_SEED + 1)


def check_seed(value: object, highest: int = MAX_GIVEN_SEED) -> int:
    """A seed that a user typed or stored, as a number."""
    try:
        seed = int(read_number(str(value), whole=True))
    except AmbiguousNumber as error:
        raise ParameterError(f"seed: {error}", "seed") from None
    except ValueError:
        seed = -1
    # A row of a table may hold it as a float, which is exact only up to 2**53.
    if not 0 <= seed <= (2**53 if isinstance(value, float) else highest):
        limits = f"from 0 to 2^{highest.bit_length()} - 1"
        raise ParameterError(f"seed must be a whole number {limits}, not {quote(value)}.", "seed")
    return seed


def seed_from(rng: object) -> int:
    """The seed of a model, from anything that Mesa takes as `rng`."""
    if rng is None:
        return draw_seed()
    if isinstance(rng, np.random.Generator | np.random.BitGenerator | np.random.SeedSequence):
        return int(np.random.default_rng(rng).integers(MAX_SEED + 1))
    return check_seed(rng, 2**128 - 1)


def run_seed(seed: int, run: int) -> int:
    """The seed of replicate number `run`, counted from 0.

    Run 0 keeps the seed, so that any run's seed replays it alone. The others are hashed,
    so that neighbouring seeds share no runs.
    """
    if run == 0:
        return seed
    return int.from_bytes(hashlib.sha256(f"{seed}/{run}".encode()).digest()) % (MAX_SEED + 1)
