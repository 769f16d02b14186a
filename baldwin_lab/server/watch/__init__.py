"""Watching up to three populations live in one world."""
