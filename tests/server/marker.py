"""A harmless function for a test to ask a server to call, which it must not."""

from pathlib import Path


def mark(at, **_):
    Path(at).touch()
