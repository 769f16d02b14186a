import numpy as np
import pytest
from scipy import stats

from tests.model.helpers import assert_mean, assert_share, bits, generations, lived, table


def landscape(rng=1, **settings):
    return lived(rng=rng, landscape="nk", population_size=2, trials=1, **settings).landscape


def redrawn(count, **settings):
    """One landscape object, as so many independent landscapes in turn."""
    nk = landscape(**settings)
    for _ in range(count):
        nk.change(forced=False)
        yield nk


def words(values):
    return np.array(values, np.uint64)


def local_optima(nk):
    everything = np.arange(2**nk.length)
    scores = nk.packed_fitness(words(everything))
    neighbours = scores[everything[:, None] ^ (1 << np.arange(nk.length))]
    return np.sum(scores > neighbours.max(axis=1))


def test_a_smooth_landscape_has_one_local_optimum():
    assert {local_optima(nk) for nk in redrawn(100, genome_length=8, k=0)} == {1}


def test_a_wholly_rugged_landscape_has_as_many_optima_as_a_random_one():
    assert_mean([local_optima(nk) for nk in redrawn(400, genome_length=10, k=9)], 2**10 / 11)


@pytest.mark.parametrize("neighbours", ["adjacent", "random"])
@pytest.mark.parametrize(("length", "k"), [(20, 0), (20, 4), (20, 19), (64, 15), (64, 63)])
def test_neighbours_correlate_as_theory_says(length, k, neighbours):
    rng, products = np.random.default_rng(1), []
    for nk in redrawn(60, genome_length=length, k=k, neighbours=neighbours):
        here = rng.integers(2**length, size=640, dtype=np.uint64)
        there = here ^ (np.uint64(1) << words(np.arange(640) % length))
        products.append(np.mean((nk.packed_fitness(here) - nk.packed_fitness(there)) ** 2))
    # A mean of L uniform values has variance 1 / 12L, and a difference 2 (1 - r) times that.
    assert_mean(1 - np.array(products) * 12 * length / 2, 1 - (k + 1) / length)


@pytest.mark.parametrize("lowest", [0, 10, 20, 27, 32, 52])
def test_the_hash_shows_no_pattern_in_any_part_of_the_genome(lowest):
    nk = landscape(genome_length=64, k=63)
    nk.keys, nk.neighbourhoods = nk.keys[:1], nk.neighbourhoods[:1]  # a single contribution
    everything = np.arange(4096)
    values = nk.packed_fitness(words(everything) << np.uint64(lowest))
    assert stats.kstest(values, "uniform").pvalue > 1e-4
    for flip in [1 << locus for locus in range(12)]:
        lower = everything[everything & flip == 0]
        assert_mean((values[lower] - 0.5) * (values[lower | flip] - 0.5), 0)


def test_a_score_does_not_depend_on_what_else_is_looked_up():
    phenotypes = np.random.default_rng(1).integers(2**64, size=101, dtype=np.uint64)
    one, other = (landscape(genome_length=64, k=40) for _ in range(2))
    backwards = [other.packed_fitness(words([phenotype]))[0] for phenotype in phenotypes[::-1]]
    assert one.packed_fitness(phenotypes).tolist() == backwards[::-1]


def test_adjacent_neighbours_are_the_next_loci_on_a_ring():
    assert landscape(genome_length=4, k=1).neighbourhoods.tolist() == [3, 6, 12, 9]


def test_random_neighbours_are_any_k_other_loci():
    landscapes = redrawn(300, genome_length=6, k=2, neighbours="random")
    members = np.array([bits(nk.neighbourhoods, 6) for nk in landscapes])
    assert (members.sum(axis=2) == 3).all()
    for distance in range(6):
        assert_share(members[:, range(6), np.roll(range(6), -distance)], 0.4 if distance else 1)


@pytest.mark.parametrize(
    ("preset", "interval", "expected"),
    [
        ("curran2007-rising", 50, [*range(8)]),
        ("curran2007-falling", 50, [*range(19, 11, -1)]),
        ("curran2007-wave", 5, [*range(20), *range(18, -1, -1), 1]),
    ],
)
def test_k_follows_the_papers_schedule(preset, interval, expected):
    rows = table(preset=preset, population_size=2)
    assert rows["current_k"].tolist() == np.repeat(expected, interval).tolist()


@pytest.mark.parametrize(
    ("length", "share", "count"), [(20, 1, 20), (20, 0.25, 5), (20, 0.001, 1), (25, 0.58, 15)]
)
def test_a_change_redraws_its_share_of_the_loci(length, share, count):
    nk = landscape(genome_length=length, redraw_share=share)
    single_ones = words([0, *(1 << locus for locus in range(length))])

    def effects():
        scores = nk.packed_fitness(single_ones)
        return scores[1:] - scores[0]

    before = effects()
    assert nk.change(forced=False)
    assert np.sum(np.abs(effects() - before) > 1e-12) == count


def test_a_learner_keeps_the_best_of_its_guesses():
    model = lived(
        landscape="nk", genome_length=3, k=2, plasticity=1, trials=4, population_size=9000
    )
    scores = np.sort(model.landscape.packed_fitness(words(range(8))))
    best_of_four = np.diff((np.arange(9) / 8) ** 4)
    assert_mean(model.population["fitness"], scores @ best_of_four)


def test_guesses_are_made_in_groups_without_losing_anyone():
    model = lived(landscape="nk", genome_length=3, plasticity=1, trials=20_000, population_size=5)
    assert set(model.population["fitness"]) == {
        model.landscape.packed_fitness(words(range(8))).max()
    }


def test_the_cost_is_for_the_guesses_up_to_the_first_best_one():
    settings = {"landscape": "nk", "genome_length": 4, "trials": 40, "population_size": 8000}
    lives = lived(**settings, guess_cost=0.1).population
    plastic = np.bitwise_count(lives["plastic"])
    assert not lives["trials"][plastic == 0].any()
    assert_mean(lives["trials"][plastic == 1], 2)
    assert lives["fitness"] == pytest.approx(np.maximum(0, lives["score"] - 0.1 * lives["trials"]))
    assert lives["fitness"].min() == 0


def test_a_cost_presses_learned_traits_into_the_genes():
    def plastic_at_the_end(seed, cost):
        settings = {"genome_length": 6, "trials": 64, "population_size": 100, "generations": 15}
        *_, last = generations(seed, landscape="nk", guess_cost=cost, **settings)
        return last.statistics["plastic_alleles"]

    fall = [plastic_at_the_end(seed, 0) - plastic_at_the_end(seed, 0.05) for seed in range(20)]
    assert np.mean(fall) > 4 * stats.sem(fall)
