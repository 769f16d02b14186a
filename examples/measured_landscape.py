"""A landscape read from a table with a row for each genotype. This table's numbers are made up."""

from pathlib import Path

import pandas as pd

from baldwin_lab import Landscape

TABLE = pd.read_csv(Path(__file__).with_name("fitnesses.csv"), dtype={"genotype": str})
FITNESS = dict(zip(TABLE["genotype"], TABLE["fitness"], strict=True))


class Measured(Landscape):
    def fitness(self, phenotypes):
        if self.length != len(next(iter(FITNESS))):
            raise ValueError("Set genome_length to the length of the table's genotypes")
        return [FITNESS["".join(map(str, row))] for row in phenotypes.tolist()]
