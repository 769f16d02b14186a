"""Finding installed fonts for letters that Matplotlib's own lacks, such as Chinese ones."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

USUAL = "DejaVu Sans"


def families_for(text: str) -> list[str]:
    """The usual font, and then any others that this text needs."""
    usual = FT2Font(font_manager.findfont(USUAL))
    missing = {c for c in text if c.isprintable() and not usual.get_char_index(ord(c))}
    return [USUAL, *_families_with(frozenset(missing))] if missing else [USUAL]


@cache
def _families_with(letters: frozenset[str]) -> list[str]:
    # Matplotlib's own list is made once, and misses the fonts that were installed since.
    candidates = []
    for path in font_manager.findSystemFonts():
        with suppress(RuntimeError, OSError):  # a file that FreeType cannot read
            font = FT2Font(path)
            has = {letter for letter in letters if font.get_char_index(ord(letter))}
            if has and font.scalable and "last" not in font.family_name.lower():  # macOS's boxes
                looks = (font.style_name not in ("Regular", "Book"), "Sans" not in font.family_name)
                candidates.append((-len(has), looks, path, font.family_name, has))
    families, missing = [], set(letters)
    for _, _, path, family, has in sorted(candidates):
        if missing & has:
            with suppress(NotImplementedError):  # a font of pictures
                font_manager.fontManager.addfont(path)
                families.append(family)
                missing -= has
    return families
