"""A landscape read from a table with a row for each genotype. This table's numbers are made up."""

from pathlib import Path

import pandas as pd

from baldwin_lab import Landscape

# A spreadsheet may put ; between cells, and save 0.5 as 0,5 and 011 as 11.
FILE = Path(__file__).with_name("fitnesses.csv")
table = pd.read_csv(FILE, sep=None, engine="python", dtype=str, encoding="utf-8-sig")
table = table.dropna(how="all").fillna("").rename(columns=lambda name: name.strip().lower())
genotypes = [int(text, 2) for text in table["genotype"]]
fitnesses = [float(text.replace(",", ".")) for text in table["fitness"]]
if sorted(genotypes) != list(range(len(genotypes))):
    raise ValueError(f"{FILE.name} must list each genotype once")
FITNESS = dict(zip(genotypes, fitnesses, strict=True))


class Measured(Landscape):
    def fitness(self, phenotypes):
        if len(FITNESS) != 2**self.length:
            raise ValueError(f"genome_length does not fit the {len(FITNESS)} rows of {FILE.name}")
        return [FITNESS[int("".join(map(str, row)), 2)] for row in phenotypes.tolist()]
