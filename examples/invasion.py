"""The chance that one strategic learner takes over a population of individual learners."""

from scipy.stats import binomtest

from baldwin_lab import BaldwinModel

SIZE, RUNS = 50, 200
WORLD = {"genome_length": 6, "plasticity": 1, "trials": 100, "population_size": SIZE}

fixed = 0
for seed in range(RUNS):
    model = BaldwinModel(**WORLD, rivals="strategic", rival_share=1 / SIZE, rng=seed)
    while 0 < model.share_strategic < 1:  # stepping may go on past `generations`
        model.step()
    fixed += model.share_strategic == 1
low, high = binomtest(fixed, RUNS).proportion_ci()
print(f"Fixed in {fixed} of {RUNS} runs ({low:.1%} to {high:.1%}); by drift alone, {1 / SIZE:.1%}")
