"""A tournament: each pair of learners shares a population, in the same ten worlds."""

from itertools import combinations

import pandas as pd

from baldwin_lab import BaldwinModel

LEARNERS = ["individual", "social", "strategic"]  # your own classes can join them

shares = pd.DataFrame(index=LEARNERS, columns=LEARNERS, dtype=float)
for one, other in combinations(LEARNERS, 2):
    finals = []
    for seed in range(10):
        model = BaldwinModel(preset="le2018", learner=one, rivals=other, rng=seed)
        model.run_model()
        finals.append(model.statistics[f"share_{one}"])
    shares.loc[one, other] = sum(finals) / len(finals)
    shares.loc[other, one] = 1 - shares.loc[one, other]
print("The final share of each row's learner, against each column's:", shares.round(2), sep="\n")
