"""A landscape read from a table with a row for each genotype. This table's numbers are made up."""

import csv
import re
from pathlib import Path

from baldwin_lab import Landscape


def read_fitnesses(file):
    """The columns `genotype` and `fitness` of a CSV file, as a dict."""
    header, *lines = file.read_text("utf-8-sig").splitlines() or [""]
    separator = max(",;\t", key=header.count)
    names = [name.strip(' "').lower() for name in header.split(separator)]
    if not {"genotype", "fitness"} <= set(names):
        raise ValueError(f"{file.name}, line 1: name the columns genotype and fitness")
    rows = csv.DictReader(lines, names, restval="", delimiter=separator)
    fitnesses, length = {}, 1
    for row in rows:
        genotype, fitness = row["genotype"].strip(), row["fitness"].strip()
        if not genotype and not fitness:
            continue
        if separator == ";":  # as spreadsheets save it where the decimal mark is a comma
            fitness = fitness.replace(",", ".")
        place = f"{file.name}, line {rows.line_num + 1}"
        if None in row:
            raise ValueError(f"{place}: more cells than columns. Write decimals with a point")
        if not re.fullmatch("[01]+", genotype):
            raise ValueError(f"{place}: {genotype!r} is not a genotype such as 011")
        if not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", fitness):
            raise ValueError(f"{place}: {fitness!r} is not a fitness such as 0.8")
        if int(genotype, 2) in fitnesses:
            raise ValueError(f"{place}: {genotype} is listed twice")
        fitnesses[int(genotype, 2)] = float(fitness)  # a spreadsheet saves 011 as 11
        length = max(length, len(genotype))
    for number in range(2**length):
        if number not in fitnesses:
            raise ValueError(f"{file.name} has no row for {number:0{length}b}")
    return {f"{number:0{length}b}": fitness for number, fitness in fitnesses.items()}


FITNESS = read_fitnesses(Path(__file__).with_name("fitnesses.csv"))


class Measured(Landscape):
    def fitness(self, phenotypes):
        if len(FITNESS) != 2**self.length:
            raise ValueError("Set genome_length to the length of the table's genotypes")
        return [FITNESS["".join(map(str, row))] for row in phenotypes.tolist()]
