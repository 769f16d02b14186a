"""Measurements of speed. docs/performance.md has the figures."""
