"""A sweep's folder: its runs, its manifest, and resuming it."""
