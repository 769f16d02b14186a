"""The fitness landscapes: the needle, graded ones in general, and NK."""
