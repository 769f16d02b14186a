"""Seeds: one whole number fixes a run."""

import hashlib
import secrets

from baldwin_lab.errors import ParameterError, quote

MAX_SEED = 10**15 - 1  # a spreadsheet keeps 15 digits


def draw_seed() -> int:
    return secrets.randbelow(MAX_SEED + 1)


def check_seed(value: object) -> int:
    """A seed that a user typed or stored, as a number."""
    is_whole = isinstance(value, float) and value.is_integer()  # as a row of a table holds it
    text = f"{value:.0f}" if is_whole else str(value).strip()
    if not (text.isascii() and text.isdigit() and len(text) <= len(str(MAX_SEED))):
        message = f"seed must be a whole number from 0 to {MAX_SEED:,}, not {quote(value)}."
        raise ParameterError(message, "seed")
    return int(text)


def run_seed(seed: int, run: int) -> int:
    """The seed of replicate number `run`, counted from 0.

    Run 0 keeps the seed, so that any run's seed replays it alone. The others are hashed,
    so that neighbouring seeds share no runs.
    """
    if run == 0:
        return seed
    return int.from_bytes(hashlib.sha256(f"{seed}/{run}".encode()).digest()) % (MAX_SEED + 1)
