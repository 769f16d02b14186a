"""What a sweep is to run: from a file or a dict to checked settings."""

from baldwin_lab.batch.design.checking import check
from baldwin_lab.batch.design.settings import Design, Setting, Value, describe

__all__ = ["Design", "Setting", "Value", "check", "describe"]
