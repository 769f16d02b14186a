"""Arrays as short texts, which run-view.vue turns back into arrays."""

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray


def as_text(array: NDArray[Any]) -> str:
    return base64.b64encode(array.tobytes()).decode()


def pack(array: NDArray[Any], kind: str = "uint8") -> dict[str, Any]:
    """Whole numbers, exactly."""
    return {"packed": kind, "bytes": as_text(array.astype(kind))}


def pack_roughly(array: NDArray[Any]) -> dict[str, Any]:
    """Any numbers, in 255 steps from the lowest to the highest, which is enough to draw them."""
    low = float(array.min())
    step = (float(array.max()) - low) / 255
    return pack(np.rint((array - low) / (step or 1))) | {"low": low, "step": step}


def bits_of(words: NDArray[np.uint64], length: int) -> NDArray[np.uint8]:
    """A row of 0s and 1s for each packed genome."""
    octets = words.astype("<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=length, bitorder="little")
