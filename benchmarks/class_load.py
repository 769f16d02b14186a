"""Thirty students play at once on one server: `python -m benchmarks.class_load`.

Each is a real websocket that asks for frames as the page does. Thirty browsers would take
more of the processor than the server, and in a class they run on the students' machines.
"""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier

import psutil

from baldwin_lab import BaldwinModel
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.watch.links import from_link
from tests.server.harness import Server, Tab

STUDENTS, SECONDS = 30, 30
LAG = 0.2  # as in run-view.vue
ONE = "preset=le2018"
TWO = "preset=curran2007-wave&populations=2&a.learner=none&b.trials=30"  # the last lesson
LARGEST = "landscape=nk&genome_length=64&population_size=2000&trials=500&populations=3"
CASES = (
    ("1000 agents each, speed 10", [ONE] * STUDENTS, 10),
    ("1000 agents each, speed 60", [ONE] * STUDENTS, 60),
    ("the heaviest lesson, speed 20", [TWO] * STUDENTS, 20),
    ("speed 10, beside 3 of the largest runs", [ONE] * STUDENTS + [LARGEST] * 3, 10),
)


@dataclass
class Record:
    link: str
    generations_per_second: float
    frames_per_second: float
    longest_gap: float
    slowest_control: float
    fitness: list[list[float]]


def student(server, link, speed, everyone):
    with Tab(server) as tab:
        frames, controls = [tab.ask("open", link=link)["frame"]], []
        everyone.wait()
        times = [due := time.monotonic()]
        while times[-1] < times[0] + SECONDS:
            late = min(1, time.monotonic() - due)
            generations = 1 + int(late * speed) if late > LAG else 1
            asked = time.monotonic()
            frames.append(tab.ask("advance", generations=generations)["frame"])
            times.append(time.monotonic())
            due = max(due, asked - 1) + generations / speed
            if len(frames) % 10 == 0:  # a click that has to wait for the frame before it
                shown = frames[-1]["generation"]
                assert "life" in tab.ask("inspect", population=0, generation=shown, row=0)
                controls.append(time.monotonic() - asked)
            time.sleep(max(0, due - time.monotonic()))
    fitness = [
        [value for frame in frames for value in frame["rows"][place]["mean_fitness"]]
        for place in range(len(frames[0]["rows"]))
    ]
    assert len(fitness[0]) == frames[-1]["generation"] + 1, "a chart lost a generation"
    seconds = times[-1] - times[0]
    gap = max(later - earlier for earlier, later in itertools.pairwise(times))
    rates = frames[-1]["generation"] / seconds, (len(frames) - 1) / seconds
    return Record(link, *rates, gap, max(controls, default=0), fitness)


def is_undisturbed(record):
    """Whether the run is the one that its seed gives when nothing else is running."""
    scenario = from_link(record.link)
    for p, sent in zip(scenario.resolve(OwnCode()), record.fitness, strict=True):
        model = BaldwinModel(rng=scenario.seed, **p.settings() | {"generations": len(sent) - 1})
        model.run_model()
        if [round(value, 5) for value in model.datacollector.model_vars["mean_fitness"]] != sent:
            return False
    return True


def measure(title, links, speed):
    with Server("--classroom") as server, ThreadPoolExecutor(len(links)) as pool:
        process, everyone = psutil.Process(server.process.pid), Barrier(len(links))
        futures = [
            pool.submit(student, server, f"{link}&generations=2000&seed={seed}", speed, everyone)
            for seed, link in enumerate(links)
        ]
        memory, start, own_start = 0, time.monotonic(), time.process_time()
        while not all(future.done() for future in futures):
            memory = max(memory, process.memory_info().rss)
            time.sleep(0.2)
        own_share = (time.process_time() - own_start) / (time.monotonic() - start)
        records = [future.result() for future in futures[:STUDENTS]]
        errors = server.complaints()
    print(
        f"{title}\n"
        f"  slowest student: {min(r.generations_per_second for r in records):.1f} generations/s, "
        f"{min(r.frames_per_second for r in records):.1f} frames/s\n"
        f"  longest wait: {max(r.longest_gap for r in records):.2f} s for a frame, "
        f"{max(r.slowest_control for r in records):.2f} s for a control\n"
        f"  server: {memory / 1e6:.0f} MB, errors: {errors or 'none'}; "
        f"undisturbed runs: {sum(map(is_undisturbed, records))} of {STUDENTS}; "
        f"the load generator used {own_share:.0%} of a core"
    )


if __name__ == "__main__":
    for case in CASES:
        measure(*case)
