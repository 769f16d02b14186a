"""Time Baldwin Lab beside its baselines: `python -m benchmarks.speed [PART]...`.

The contenders take turns within each round, so a busy moment slows all of them. Each figure is
the median over the rounds, with the lowest and the highest in brackets. Work inside this process
is measured in processor time, on one core; commands are measured by the clock.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy is loaded

import gc
import platform
import subprocess
import sys
import sysconfig
import tempfile
import time
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from baldwin_lab import BaldwinModel
from benchmarks.baselines import limit, plain_mesa, plain_numpy

COMMAND = Path(sysconfig.get_path("scripts")) / "baldwin-lab"
GENERATIONS = 51  # in a run of the default length, counting the founders
SWEEP = """preset = "le2018"
runs = {runs}
seed = 1
[vary]
learner = ["individual", "mixed", "strategic"]
change_interval = [5, 10, 20]
"""
MILLION = """import resource, sys
from baldwin_lab import BaldwinModel
BaldwinModel(population_size=1_000_000, rng=1).run_model()
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


def product(seed, **settings):
    model = BaldwinModel(rng=seed, **settings)
    model.run_model()
    return model.datacollector.model_vars


def race(contenders, rounds):
    """Seconds for one run of each contender, in each round. A contender is (function, runs)."""
    seconds = {name: np.empty(rounds) for name in contenders}
    for function, _ in contenders.values():
        function(0, generations=1)  # compile
    for number in range(rounds):
        for name, (function, runs) in contenders.items():
            gc.collect()  # so that nobody clears up after another
            start = time.process_time()
            for run in range(runs):
                function(number * runs + run)
            seconds[name][number] = (time.process_time() - start) / runs
    return seconds


def clock(*command):
    start = time.perf_counter()
    subprocess.run([str(part) for part in command], check=True, capture_output=True)
    return time.perf_counter() - start


def show(label, values, unit, at_least=None, at_most=None):
    def figure(value):
        return np.format_float_positional(value, precision=3, fractional=False, trim="-")

    median = np.median(values)
    line = f"{label:<52}{figure(median):>7} {unit:<3}"
    line += f"{f'({figure(min(values))} to {figure(max(values))})' if len(values) > 1 else '':<22}"
    if at_least:
        line += f"target {at_least} or more: {'met' if median >= at_least else 'MISSED'}"
    if at_most:
        line += f"target {at_most} or less: {'met' if median <= at_most else 'MISSED'}"
    print(line.rstrip(), flush=True)


def show_generations(seconds):
    for name, values in seconds.items():
        show(f"{name}, a generation", 1000 * values / GENERATIONS, "ms")


def needle(rounds):
    seconds = race(
        {
            "plain Mesa": (plain_mesa.needle, 1),
            "plain NumPy": (plain_numpy.needle, 100),
            "hinton-nowlan": (partial(product, preset="hinton-nowlan"), 100),
            "le2018": (partial(product, preset="le2018"), 100),
            "the limit": (limit.needle, 100),
        },
        rounds,
    )
    show_generations(seconds)
    for preset in ("hinton-nowlan", "le2018"):
        for baseline, target in (("plain NumPy", 1.5), ("plain Mesa", 400)):
            speedup = seconds[baseline] / seconds[preset]
            show(f"{preset}, times as fast as {baseline}", speedup, "×", at_least=target)


def nk(rounds):
    # One of Curran's stable periods.
    settings = {"preset": "curran2007-rising", "trials": 30, "change_interval": 0}
    for k in (2, 10, 19):
        seconds = race(
            {
                f"K={k}, plain NumPy": (partial(plain_numpy.nk, k=k), 2),
                f"K={k}, Baldwin Lab": (partial(product, **settings, k=k, generations=50), 30),
                f"K={k}, the limit": (partial(limit.nk, k=k), 30),
            },
            rounds,
        )
        show_generations(seconds)
        baseline, ours, _ = seconds.values()
        show(f"K={k}, times as fast as plain NumPy", baseline / ours, "×", at_least=20)


def scale(rounds):
    for name, small, target in (("population_size", 10_000, 12), ("generations", 1000, 11)):
        seconds = race(
            {
                "small": (partial(product, **{name: small}), 10),
                "large": (partial(product, **{name: 10 * small}), 1),
            },
            rounds,
        )
        label = f"{name} {10 * small:,} against {small:,}, time"
        show(label, seconds["large"] / seconds["small"], "×", at_most=target)


def million(rounds):
    start = time.perf_counter()
    peak = int(subprocess.check_output([sys.executable, "-c", MILLION]))
    show("a million agents, a whole run", [time.perf_counter() - start], "s")
    show("a million agents, peak memory", [peak / 1e9], "GB", at_most=1)


def sweep(rounds):
    def seconds(runs, jobs):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "sweep.toml"
            file.write_text(SWEEP.format(runs=runs))
            return clock(COMMAND, "sweep", file, "--out", Path(folder) / "out", "--jobs", jobs)

    seconds(2, 1)  # compile
    small, larger = seconds(2, 1), seconds(52, 1)
    runs = 2 + round(50 * (60 - small) / (larger - small))  # enough for a minute
    one, two = np.transpose([(seconds(runs, 1), seconds(runs, 2)) for _ in range(min(rounds, 3))])
    show(f"a sweep of {9 * runs:,} runs, one job", one, "s")
    show("two jobs, times as fast", one / two, "×", at_least=1.8)


def start(rounds):
    commands = [(sys.executable, "-c", "import mesa"), (COMMAND, "run", "--runs", 1, "--seed", 1)]
    clock(*commands[1])  # compile
    mesa, run = np.transpose([[clock(*command) for command in commands] for _ in range(rounds)])
    show("import mesa, start to exit", mesa, "s")
    show("a small run, start to exit", run, "s")
    show("the difference", run - mesa, "s", at_most=1)


PARTS = {part.__name__: part for part in (needle, nk, scale, million, sweep, start)}
Part = StrEnum("Part", list(PARTS))


def main(
    parts: Annotated[
        list[Part] | None, typer.Argument(help="All of them if none is named.")
    ] = None,
    rounds: Annotated[int, typer.Option(min=1, help="The sweep makes three at most.")] = 5,
):
    """Time Baldwin Lab beside what a researcher would write instead."""
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for part in parts or PARTS:
        print(f"\n{part}")
        PARTS[part](rounds)


if __name__ == "__main__":
    typer.run(main)
