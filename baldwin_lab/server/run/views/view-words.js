// All that a view says in words. The page and its slide both take them from here.
//
// A `look` holds { setup, frame, colours }. In slow motion it also has `slow`, and the `moments`
// at which the populations stand.

import { last } from "../../shared/lists.js";
import { counted } from "../../shared/words.js";
import { clockText } from "../lives/moments.js";
import { MODE_WIDTHS } from "./genes-painting.js";

export const VIEW_NAMES = { hill: "Hill", map: "Map", genes: "Genes" };
const GENES_TITLES = {
  genotype: "Genes as born (genotypes)",
  phenotype: "After learning (phenotypes)",
};
const DESCENT_COLOURS = 3; // at the end of the descent palette
const RAMP_SAMPLES = [0, 6, 12, 18, 23]; // places in its palette

const beatOf = ({ moments }) => moments?.[0].beat;
const isRow = (demonstrator) => demonstrator >= 0;
const isGradedHill = ({ frame }) => frame.view === "hill" && !frame.target;
const someHave = ({ setup }, trait) => setup.populations.some((each) => each[trait]);

// What slide.js takes, the `world`, and the words of each of the `populations`.
export function wordsOf(look) {
  const { setup, frame, slow, moments } = look;
  const world = worldOf(look);
  const beat = slow?.beats.find((each) => each.name === beatOf(look));
  const clock = beat?.name === "learn" && clockText(slow, moments[0].progress);
  const view = frame.view === "genes" ? GENES_TITLES[frame.show] : VIEW_NAMES[frame.view];
  return {
    title: [view, `Generation ${frame.generation}`, beat?.title, clock].filter(Boolean).join(" · "),
    notes: [world.name, world.news, beat?.sentence].filter(Boolean),
    key: frame.view === "genes" ? genesKey(look) : agentsKey(look),
    caption: captionOf(look),
    world,
    populations: setup.populations.map((_, place) => populationWords(look, place)),
  };
}

function worldOf(look) {
  const { frame, slow } = look;
  // In slow motion, agents are born before the world changes.
  const isBefore = beatOf(look) === "born" && frame.lastChange?.generation === frame.generation;
  const change = isBefore ? null : frame.lastChange;
  const [target, title] = isBefore ? [slow.oldTarget, slow.oldWorld] : [frame.target, frame.world];
  const flips = change?.flipped.length;
  const what = flips ? `${counted(flips, "bit")} flipped` : "new hills";
  return {
    target,
    change,
    name: target ? `Target ${target}` : title,
    news: change ? `World changed in generation ${change.generation}: ${what}` : "",
  };
}

export function headingOf({ populations }, place) {
  const { letter, name } = populations[place];
  return populations.length > 1 ? `${letter} · ${name}` : name;
}

function populationWords(look, place) {
  const { setup, frame, moments } = look;
  const picture = frame.pictures[place];
  return {
    heading: headingOf(setup, place),
    colour: setup.populations[place].marker.colour,
    summary: (moments?.[place] ?? picture).summary,
    demonstrator: demonstratorOf(look, place),
    places: picture.places,
    lineage: moments ? "" : picture.lineage,
  };
}

function demonstratorOf(look, place) {
  if (look.frame.view !== "genes" || !someHave(look, "copies")) return "";
  const { demonstrator } = look.frame.pictures[place];
  if (demonstrator) return `Demonstrator ${demonstrator}`;
  return look.setup.populations[place].copies ? "No demonstrator is shared" : "These never copy";
}

export function colouringOf({ setup, frame, moments }) {
  if (moments) return setup.colourings.success;
  return setup.colourings[frame.tracing ? "descent" : frame.colour];
}

export function paletteOf(look) {
  const { palette, hillPalette } = colouringOf(look);
  return (isGradedHill(look) && hillPalette) || palette;
}

// Of the Hill and the Map.
function agentsKey(look) {
  const { frame, colours, moments } = look;
  const entries = kindsKey(look);
  if (frame.colourRange && !moments) {
    const [low, high] = frame.colourRange;
    const palette = paletteOf(look);
    const label = `${colouringOf(look).title}, from ${low} to ${high}`;
    entries.push({ label, ramp: RAMP_SAMPLES.map((place) => palette[place]) });
  }
  if (isGradedHill(look) && someHave(look, "learns")) {
    entries.unshift({ label: "at birth", shape: "square", size: 0.5, colour: colours.unlearned });
  }
  if (frame.pictures.some((each) => each.refiners)) {
    entries.push({
      label: "a refiner’s copy, before it climbs",
      shape: "diamond",
      hollow: true,
      colour: colours.copy,
    });
  }
  if (beatOf(look) === "learn" && moments.some((each) => each.demonstrators.some(isRow))) {
    const isHill = frame.view === "hill";
    const colour = isHill ? colours.copy : colours.ink;
    const areAllDrawn = moments.every((each) => each.joinsAll);
    const label = areAllDrawn
      ? "line to its demonstrator"
      : "line to its demonstrator (only some are drawn)";
    entries.push({ label, line: true, colour });
    const marker = isHill ? { hollow: true } : { size: 0.5 };
    entries.push({ ...marker, label: "demonstrator", shape: "circle", colour: colours.ink });
  }
  if (frame.pictures.some((each) => each.copying)) {
    const label = "what a good copy gives";
    entries.push({ label, line: true, colour: colours.hillEdge, dash: [5, 5] });
  }
  return entries;
}

// The palette, with the labels that it has at this moment.
export function swatchesOf(look) {
  const someHaveYetToLive = look.moments && beatOf(look) !== "parents";
  const labelOf = ({ label, waiting }) => label && ((someHaveYetToLive && waiting) || label);
  return paletteOf(look).map((swatch) => ({ ...swatch, label: labelOf(swatch) }));
}

function kindsKey(look) {
  const { frame, moments } = look;
  let swatches = swatchesOf(look);
  if (frame.tracing && !moments) {
    const areTraced = frame.pictures.map((each) => Boolean(each.descent));
    if (!areTraced.includes(false)) swatches = swatches.slice(-DESCENT_COLOURS);
    if (!areTraced.includes(true)) swatches = swatches.slice(0, -DESCENT_COLOURS);
  }
  const named = swatches.filter(({ label }) => label);
  return [...new Map(named.map((swatch) => [swatch.label, swatch])).values()];
}

// The entry of a key for cells of one colour.
export const cell = (label, colour, { muted }) => ({ label, colour, shape: "square", edge: muted });

function genesKey(look) {
  const { frame, colours } = look;
  const isGenotype = frame.show === "genotype";
  const hasOpenLoci = someHave(look, "hasOpenLoci");
  const fixed = isGenotype && hasOpenLoci ? "fixed " : "";
  const alleles = [
    [frame.target, `${fixed}right`, colours.right],
    [frame.target, `${fixed}wrong`, colours.wrong],
    [!frame.target, `${fixed}0`, colours.zero],
    [!frame.target, `${fixed}1`, colours.one],
    [hasOpenLoci, isGenotype ? "open to learning (?)" : "still ?", colours.plastic],
  ];
  const ways = [
    [true, "nothing learned (narrow cell)", colours.unlearned],
    [someHave(look, "guesses"), "guessed (medium cell)", colours.guess],
    [someHave(look, "copies"), "copied (wide cell)", colours.copy],
  ];
  const entryOf = ([occurs, label, colour], breadth = 1) =>
    occurs && { ...cell(label, colour, colours), breadth };
  return [
    ...alleles.map((allele) => entryOf(allele)),
    ...ways.map((way, place) => entryOf(way, MODE_WIDTHS[place] / last(MODE_WIDTHS))),
    cell("fitness (bar)", colours.fitnessBar, colours),
  ].filter(Boolean);
}

function captionOf({ frame }) {
  if (frame.view === "genes") {
    const when = frame.show === "genotype" ? "as it was born" : "after it has learned";
    return `Each thin row is an agent ${when}.`;
  }
  if (frame.view === "map") return "Each shape is an agent.";
  if (!frame.target) {
    const climbs = frame.pictures.some((each) => each.climbs);
    const dot = climbs ? "Each dot is an agent, and an arrow its climb." : "Each dot is an agent.";
    return `${dot} The hills are five real paths to the peak, a locus at a time.`;
  }
  const dot = "Each dot is an agent, spread a little.";
  if (frame.pictures.every((each) => each.spike)) return dot;
  return `${dot} The hill is the mean fitness of a guesser with no wrong gene.`;
}
