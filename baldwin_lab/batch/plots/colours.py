"""Okabe and Ito's colours, which people with any common colour blindness can tell apart."""

BLUE, VERMILION, GREEN, PINK = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY, BLACK = "#E69F00", "#56B4E9", "#222222"
COLOURS = [BLUE, VERMILION, GREEN, PINK, ORANGE, SKY, BLACK]
