"""Starting and ending a short-lived process quickly."""

import atexit
import gc


def collect_less_garbage() -> None:
    """For our own processes only. Importing Mesa and Numba makes some 300,000 lasting objects,
    and Python would search them for garbage again and again, and once more at exit."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
