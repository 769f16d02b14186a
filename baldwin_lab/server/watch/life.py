"""The story of one agent, read from what the run recorded. Agents and loci count from 1."""

from typing import Any

from baldwin_lab.agents.actions import INDIVIDUAL, MAJORITY, NO_LEARNING, NOBODY
from baldwin_lab.agents.genome import loci_of, spell
from baldwin_lab.server.watch.snapshot import Snapshot

RULES = (
    "never copy",
    "copy only a demonstrator that is adaptive",
    "copy only a demonstrator that is not adaptive",
    "always copy",
)


def life_story(snapshot: Snapshot, row: int) -> dict[str, Any]:
    """Two chapters, each of genomes to draw and sentences to read."""
    life = snapshot.population[row]
    return {
        "generation": snapshot.generation,
        "row": row,
        "target": snapshot.target,
        "legacy": legacy(snapshot, life),
        "chapters": [_birth(snapshot, life), _learning(snapshot, life)],
    }


def _strip(label: str, text: str, **marks: Any) -> dict[str, Any]:
    return {"label": label, "text": text, **marks}


def _genotype(life: Any, length: int) -> str:
    return spell(life["ones"], life["plastic"], length)


def _phenotype(life: Any, length: int) -> str:
    return spell(life["trait_ones"], life["trait_unknown"], length)


def _birth(snapshot: Snapshot, life: Any) -> dict[str, Any]:
    p, length = snapshot.parameters, snapshot.parameters.genome_length
    mutated = loci_of(life["mutated"])
    strips, sentences = [], []
    if snapshot.previous is None:
        sentences.append("A founder: it has no parents, and its genotype was drawn at random.")
    else:
        from_second = loci_of(life["from_second"])
        from_first = [locus for locus in range(length) if locus not in from_second]
        for field, kept in (("first_parent", from_second), ("second_parent", from_first)):
            parent = snapshot.previous[life[field]]
            genotype, phenotype = _genotype(parent, length), _phenotype(parent, length)
            look = {"faded": kept, "target": snapshot.previous_target}  # right in its own day
            strips.append(_strip(f"Parent {life[field] + 1}’s genes", genotype, **look))
            strips.append(_strip("its phenotype", phenotype, **look))
        sentences += [_crossover(p.crossover, from_second), _mutation(mutated)]
        sentences += _legacy_in_words(**legacy(snapshot, life))
    strips.append(_strip("Genotype", _genotype(life, length), marked=mutated, major=True))
    if p.learner in ("mixed", "evolving"):
        sentences.append(f"Its strategy gene says: {RULES[life['strategy']]}.")
    return {"title": "Born", "strips": strips, "sentences": sentences}


def _crossover(kind: str, from_second: list[int]) -> str:
    if not from_second:
        return "All its loci came from the first parent."
    if kind == "one-point":
        return f"The cut fell after locus {from_second[0]}; faded loci were not passed on."
    return f"{_count(len(from_second))} came from the second parent; faded ones were not passed on."


def _mutation(mutated: list[int]) -> str:
    if not mutated:
        return "No mutation."
    places = ", ".join(str(locus + 1) for locus in mutated)
    return f"Mutation at {'locus' if len(mutated) == 1 else 'loci'} {places}."


def legacy(snapshot: Snapshot, life: Any) -> dict[str, int]:
    """Of the loci that it got, how many its parents had filled in, and how many came filled."""
    filled = 0
    if snapshot.previous is not None:
        for field, given in (
            ("first_parent", ~life["from_second"]),
            ("second_parent", life["from_second"]),
        ):
            parent = snapshot.previous[life[field]]
            if _learned(snapshot, parent):
                filled |= int(parent["plastic"] & given & ~life["mutated"])
    inherited = filled & ~int(life["plastic"])
    return {"learned": filled.bit_count(), "inherited": inherited.bit_count()}


def _learned(snapshot: Snapshot, life: Any) -> bool:
    """A last, wrong guess at the needle is not learning, nor are loci that coins set."""
    if snapshot.target:
        return bool(life["score"] > 1)
    return bool(life["mode"] == INDIVIDUAL or life["demonstrator"] != NOBODY)


def _legacy_in_words(learned: int, inherited: int) -> list[str]:
    if not learned:
        return []
    start = f"At {_count(learned)} that it got, the parent had filled in a ? by learning"
    if inherited:
        return [f"{start}. Inheritance is Lamarckian: {inherited} came to it as fixed genes."]
    return [f"{start}. None of that was inherited: it was born with ? there."]


def _learning(snapshot: Snapshot, life: Any) -> dict[str, Any]:
    length = snapshot.parameters.genome_length
    strips = []
    if life["demonstrator"] != NOBODY:
        strips.append(
            _strip("Demonstrator", spell(life["shown_ones"], life["shown_unknown"], length))
        )
    genotype, phenotype = _genotype(life, length), _phenotype(life, length)
    filled = [locus for locus in range(length) if genotype[locus] != phenotype[locus]]
    strips.append(_strip("Phenotype", phenotype, marked=filled, major=True))
    if snapshot.target:
        strips.append(_strip("Target", snapshot.target, plain=True))
    sentences = [_what_it_did(snapshot, life)]
    if snapshot.target:
        matches = "matches" if phenotype == snapshot.target else "does not match"
        sentences.append(f"Its phenotype {matches} the target.")
    spent = charged = life["trials"]
    if not snapshot.target and life["mode"] == INDIVIDUAL and life["plastic"]:
        spent = snapshot.parameters.trials  # it cannot know its best guess until it has made all
    sentences.append(f"Trials spent: {spent:,}. Fitness: {life['fitness']:.3f}.")
    if snapshot.parameters.guess_cost:
        sentences.append(f"That is {life['score']:.3f}, less the cost of {charged:,} of them.")
    return {"title": "Lived", "strips": strips, "sentences": sentences}


def _what_it_did(snapshot: Snapshot, life: Any) -> str:
    p, plastic = snapshot.parameters, len(loci_of(life["plastic"]))
    coin = " Coins set its ? loci." if plastic and not snapshot.target else ""
    if life["mode"] == NO_LEARNING:
        return f"It did not learn.{coin}"
    chose = "It chose to guess" if life["mode"] == INDIVIDUAL else "It chose to copy"
    if not life["potential"]:
        return f"{chose}, but a fixed locus is wrong, so learning could not help it."
    if not plastic:
        return f"{chose}, but with no ? it had nothing to learn."
    if life["mode"] == INDIVIDUAL:
        guessed = f"It guessed at {_count(plastic)}"
        if not snapshot.target:
            return f"{guessed}, and kept guess {life['trials']:,} of {p.trials:,}, its best."
        if _phenotype(life, p.genome_length) == snapshot.target:
            return f"{guessed}, and hit on trial {life['trials']:,} of {p.trials:,}."
        return f"{guessed}, and missed in all {p.trials:,} trials."
    if life["demonstrator"] == NOBODY:
        return f"{chose}, but there was nobody to copy.{coin}"
    when = "its own generation" if p.transmission == "horizontal" else "the last generation"
    whom = (
        "the majority" if life["demonstrator"] == MAJORITY else f"agent {life['demonstrator'] + 1}"
    )
    slips = len(loci_of((life["trait_ones"] ^ life["shown_ones"]) & life["plastic"]))
    ending = f", and copied {slips} wrongly." if slips else "."
    return f"It copied {whom} of {when} at {_count(plastic)}{ending}"


def _count(loci: int) -> str:
    return "1 locus" if loci == 1 else f"{loci} loci"
