"""Run the sweeps that the docs report, and copy their figures to docs/images.

    uv run python -m benchmarks.doc_figures [FOLDER]

The folder, `results` by default, then holds every number of docs/replication.md and
docs/experiments.md. Sweeps that it already holds are not run again, so empty it if the model
has changed.
"""

import sys
from pathlib import Path

from PIL import Image

from baldwin_lab import sweep
from baldwin_lab.batch.papers.reproduction import describe, reproduce

ROOT = Path(__file__).parent.parent
EXAMPLES = ["evolving-rules", "transmission-routes", "copying-on-nk"]
PICTURES = {
    "headline": "papers/figures/le2018-figure-1",
    "hinton-nowlan-alleles": "papers/figures/hinton-nowlan-alleles",
    "le2018-outcomes": "papers/figures/le2018-outcomes",
    "curran2007-wave": "papers/figures/curran2007-figure-4",
    "evolving-rules": "evolving-rules/figures/strategy-rules",
    "transmission-routes": "transmission-routes/figures/mean_fitness-response",
    "copying-on-nk-fitness": "copying-on-nk/figures/mean_fitness-curves",
    "copying-on-nk-diversity": "copying-on-nk/figures/diversity-curves",
}


def main(folder: Path) -> None:
    print("\n".join(describe(reproduce([], folder / "papers", readings=True))))
    for name in EXAMPLES:
        sweep(ROOT / "examples" / f"{name}.toml", folder / name)
    for name, source in PICTURES.items():
        picture = Image.open(folder / f"{source}.png").convert("RGB")
        # A palette makes the file a third of the size.
        small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        small.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "results"))
