"""Statistics of one's own: one number, and one for each locus."""

from baldwin_lab import statistic


@statistic
def fully_innate(model):
    return (model.genotypes != "?").all(axis=1).mean()


@statistic(per_locus=True)
def plastic(model):
    return (model.genotypes == "?").mean(axis=0)
