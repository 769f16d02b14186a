"""A step done without a student: for checking lessons, and for the answer key."""

from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.lessons.game import NeedleGame
from baldwin_lab.server.lessons.lesson import Step
from baldwin_lab.server.lessons.measures import read_off
from baldwin_lab.server.lessons.pictures import PICTURES
from baldwin_lab.server.watch.life import legacy
from baldwin_lab.server.watch.simulation import Simulation


def rehearse(step: Step, student: int, own: OwnCode) -> dict[str, float]:
    """The numbers that the student with this seed would get."""
    seed = step.seed_for(student)
    if step.activity in PICTURES:
        return PICTURES[step.activity](seed).numbers
    if step.activity == "guess":
        game = NeedleGame(step.open_loci, seed)
        game.guess_blindly()
        return game.numbers()
    populations = step.scenario(seed).resolve(own)
    simulation = Simulation(populations, seed)
    if step.activity == "family":
        return _follow_the_fittest(simulation)
    while simulation.generation < populations[0].generations:
        simulation.advance(populations[0].generations)
    return read_off(step.numbers, simulation.tables())


def _follow_the_fittest(simulation: Simulation) -> dict[str, float]:
    """The first child of a fit founder that got a locus which a parent had filled in."""
    founders = (-simulation.latest[0].population["fitness"]).argsort(kind="stable").tolist()
    simulation.advance(1)
    now = simulation.latest[0]
    for founder in founders:
        for child in simulation.children(0, founder)[:1]:
            counts = legacy(now, now.population[child])
            if counts["learned"]:
                return dict(counts)
    return {"learned": 0, "inherited": 0}
