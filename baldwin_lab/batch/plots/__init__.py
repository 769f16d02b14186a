"""A sweep's figures: which to draw, their style, and the drawing."""
