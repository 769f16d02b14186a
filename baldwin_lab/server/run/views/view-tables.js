// What the views show, as a table for each population. view-words.js says what a `look` is.

import { rounded } from "../../shared/chart-values.js";
import { last } from "../../shared/lists.js";
import { isAsBorn } from "../lives/moments.js";
import { bitAt } from "./pixels.js";
import { allRows } from "./shapes.js";
import { colouringOf, swatchesOf } from "./view-words.js";

const RAMP_STEPS = 24; // see colouring.py
const RAMP_PARTS = 4;
const THIRDS = { down: ["Top", "Middle", "Bottom"], across: ["left", "centre", "right"] };
const WAYS = ["learned nothing", "guessed", "copied"]; // see `Way` in learning.py
const AT_BIRTH = "at birth";
const TABLES = { hill: hillTable, map: mapTable, genes: genesTable };

// Returns { headings, rows }, and a `note` of sentences that sum the picture up.
export function tableOf(look, place) {
  const showsChildren = look.moments?.[place].children;
  return (showsChildren ? childrenTable : TABLES[look.frame.view])(look, place);
}

// One agent's kind and place.
export function describeAgent(look, place, row) {
  const picture = look.frame.pictures[place];
  if (look.frame.view === "genes") {
    const line = picture.rows.indexOf(row);
    const way = WAYS[picture.modes[line]] + (picture.lit?.[line] ? ", a descendant" : "");
    return `${way}. Its fitness bar is ${percent(picture.fitness[line] / 255)} full.`;
  }
  const kind = kindsOf(look, place).ofAgents[row];
  if (look.frame.view === "map") {
    const [, across] = picture.shape;
    return `${kind}. Row ${Math.floor(row / across) + 1}, column ${(row % across) + 1}.`;
  }
  return look.moments ? kind : `${kind}. ${picture.across}: ${picture.x[row]}.`;
}

const percent = (share) => `${Math.round(100 * share)}%`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// The names of the kinds that the key tells apart, and each agent's kind.
function kindsOf(look, place) {
  const names = kindNames(look);
  const moment = look.moments?.[place];
  const places = (moment ?? look.frame.pictures[place]).colours;
  const isUnmoved = (row) => moment && look.frame.view === "hill" && isAsBorn(moment, row);
  const ofAgents = Array.from(places, (each, row) => (isUnmoved(row) ? AT_BIRTH : names[each]));
  const present = new Set(ofAgents);
  return {
    names: [...new Set([AT_BIRTH, ...names])].filter((name) => present.has(name)),
    ofAgents,
  };
}

// For each place in the palette. A ramp is cut into a few equal parts.
function kindNames(look) {
  const names = swatchesOf(look).map(({ label }) => label);
  const { colourRange } = look.frame;
  if (!colourRange || look.moments) return names;
  const [low, high] = colourRange;
  const border = (part) => rounded(low + ((high - low) * part) / RAMP_PARTS);
  return names.map((name, step) => {
    const part = Math.floor((step * RAMP_PARTS) / RAMP_STEPS);
    return name ?? `${colouringOf(look).title} from ${border(part)} to ${border(part + 1)}`;
  });
}

function countKinds({ names, ofAgents }, agents) {
  return names.map((name) => agents.filter((row) => ofAgents[row] === name).length);
}

function aboutKinds(kinds) {
  const counts = countKinds(kinds, allRows(kinds.ofAgents.length));
  return `Agents: ${kinds.names.map((name, i) => `${name} (${counts[i]})`).join("; ")}.`;
}

// The agents by their place across. In slow motion they are on their way, so only kinds count.
function hillTable(look, place) {
  const kinds = kindsOf(look, place);
  const { size, x, y, across, up } = look.frame.pictures[place];
  const everyone = allRows(size);
  if (look.moments) {
    const counts = countKinds(kinds, everyone);
    const rows = kinds.names.map((name, i) => [name, counts[i]]);
    return { headings: ["Kind", "Agents"], rows, note: aboutKinds(kinds) };
  }
  const decimals = sureDecimals(y);
  const columns = [...new Set(x)].sort((one, other) => one - other);
  const rows = columns.map((column) => {
    const agents = everyone.filter((row) => x[row] === column);
    const height = sum(agents.map((row) => y[row])) / agents.length;
    return [column, height.toFixed(decimals), ...countKinds(kinds, agents)];
  });
  const extent = `${across}: from ${columns[0]} to ${last(columns)}.`;
  return {
    headings: [across, `Mean ${up.toLowerCase()}, roughly`, ...kinds.names],
    rows,
    note: `${aboutKinds(kinds)} ${extent}`,
  };
}

// The last beat of slow motion shows by a dot's size how many children an agent has.
function childrenTable(look, place) {
  const kinds = kindsOf(look, place);
  const { children } = look.moments[place];
  const rows = kinds.names.map((name) => {
    const counts = [...children].filter((_, row) => kinds.ofAgents[row] === name);
    return [name, counts.length, rounded(sum(counts) / counts.length), Math.max(...counts)];
  });
  const headings = ["Kind", "Agents", "Mean number of children", "Most children"];
  return { headings, rows, note: aboutKinds(kinds) };
}

// Heights are sent in 255 steps, so a digit that is finer than a step would be made up.
function sureDecimals(heights) {
  const step = (Math.max(...heights) - Math.min(...heights)) / 255;
  return Math.max(0, Math.min(3, Math.floor(-Math.log10(step))));
}

function mapTable(look, place) {
  const kinds = kindsOf(look, place);
  const { size, shape } = look.frame.pictures[place];
  const [down, across] = shape;
  const third = (index, count) => Math.floor((3 * (index + 0.5)) / count);
  const parts = new Map();
  for (const row of allRows(size)) {
    const thirds = [third(Math.floor(row / across), down), third(row % across, across)];
    const name = `${THIRDS.down[thirds[0]]} ${THIRDS.across[thirds[1]]}`;
    if (!parts.has(name)) parts.set(name, []);
    parts.get(name).push(row);
  }
  return {
    headings: ["Part of the map", ...kinds.names],
    rows: [...parts].map(([name, agents]) => [name, ...countKinds(kinds, agents)]),
    note: [aboutKinds(kinds), aboutPatches(kinds, across)].join(" ").trim(),
  };
}

// Where like agents form patches, they stand side by side more often than chance would have it.
function aboutPatches(kinds, across) {
  if (kinds.names.length < 2) return "";
  const { ofAgents } = kinds;
  const size = ofAgents.length;
  const everyone = allRows(size);
  const pairs = [
    ...everyone.filter((row) => row % across > 0).map((row) => [row, row - 1]),
    ...everyone.slice(across).map((row) => [row, row - across]),
  ];
  const alike = pairs.filter(([one, other]) => ofAgents[one] === ofAgents[other]);
  const counts = countKinds(kinds, everyone);
  const byChance = sum(counts.map((count) => count * (count - 1))) / (size * (size - 1));
  return (
    `Agents that stand side by side are of the same kind in ${percent(alike.length / pairs.length)} ` +
    `of cases. With random places, that would be ${percent(byChance)}.`
  );
}

function genesTable({ frame }, place) {
  const { size, length, ones, unknown, modes, lit } = frame.pictures[place];
  const everyone = allRows(size);
  const alleleAt = (index) => (bitAt(unknown, index) ? "?" : String(bitAt(ones, index)));
  const rows = allRows(length).map((locus) => {
    const alleles = everyone.map((row) => alleleAt(row * length + locus));
    const order = frame.target?.[locus] === "1" ? ["1", "0", "?"] : ["0", "1", "?"];
    return [locus + 1, ...order.map((one) => alleles.filter((each) => each === one).length)];
  });
  const ways = WAYS.map((name, way) => [name, modes.filter((each) => each === way).length]);
  if (lit) ways.push(["lit as descendants", sum(lit)]);
  const counts = ways.filter(([, count]) => count).map(([name, count]) => `${name} (${count})`);
  const alleles = frame.target ? ["a right allele", "a wrong allele", "?"] : ["0", "1", "?"];
  return {
    headings: ["Locus", ...alleles.map((allele) => `Agents with ${allele}`)],
    rows,
    note: `Agents: ${counts.join("; ")}.`,
  };
}
