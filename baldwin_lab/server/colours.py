"""The pages' colours. Each is `var(--name)` in a style, and `lab.colours.name` in a script."""

from baldwin_lab.batch.plots.colours import BLUE, ORANGE, SKY, VERMILION

INK, GREY = "#1d2733", "#7a8491"
YELLOW = "#B58900"  # darker than Okabe and Ito's, to show on white

PAGE_COLOURS: dict[str, str | list[str]] = {
    # The figures' colours
    "blue": BLUE,
    "vermilion": VERMILION,
    "orange": ORANGE,
    "sky": SKY,
    "yellow": YELLOW,
    "grey": GREY,
    # Text, backgrounds and controls
    "ink": INK,
    "muted": "#55606d",
    "line": "#d5dae0",
    "border": "#98a2ae",
    "paper": "#ffffff",
    "wash": "#f3f5f8",
    "accent": "#00619a",
    "notice": "#fdf6d8",
    "error": "#b3400a",
    "caution": "#7a5200",
    # Charts and the Hill
    "grid": "#e6e9ed",
    "change": "#6b3fa0",
    "hill": "#dde6ef",
    "hillEdge": "#8fa6bd",
    "atBirth": "#a39a8c",
    # Genes and agents
    "right": BLUE,
    "wrong": VERMILION,
    "plastic": "#F5E9A8",
    "one": "#123B5D",
    "zero": "#7CC4EE",
    "modes": ["#D9DDE2", "#00402F", "#F08FC6"],
    "fitness": "#77808B",
}
