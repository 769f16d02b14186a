"""Replay history from a checkpoint: was the outcome already settled in generation 5?"""

import copy

from baldwin_lab import BaldwinModel

easiest_world = {"change_interval": 20, "change_magnitude": 0.05}
checkpoint = BaldwinModel(preset="le2018", learner="mixed", **easiest_world, rng=1)
checkpoint.run_for(5)

for seed in range(10):
    model = copy.deepcopy(checkpoint)
    model.reset_rng(seed)
    model.run_model()
    fitness = model.datacollector.get_model_vars_dataframe()["mean_fitness"]
    print(f"Future {seed}: mean fitness {fitness.tail(10).mean():.1f} in the last ten generations")
