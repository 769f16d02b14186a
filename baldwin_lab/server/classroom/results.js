// What the class board makes of a step's entries.
import { last } from "../shared/lists.js";
import { counted } from "../shared/words.js";

// For each choice: how many predicted it, for how many it happened, and for how many both.
export function tally({ choices, entries }) {
  return choices.map((text, choice) => {
    const predicted = entries.filter((entry) => entry.prediction === choice);
    const happened = entries.filter((entry) => entry.outcome === choice);
    const both = predicted.filter((entry) => entry.outcome === choice);
    return { text, predicted: predicted.length, happened: happened.length, both: both.length };
  });
}

// The wrong choices that the most students made. There are several in a tie.
export function commonestWrong(tallies, correct) {
  const counts = tallies.map(({ predicted }, choice) => (choice === correct ? 0 : predicted));
  const most = Math.max(1, ...counts);
  return [...counts.keys()].filter((choice) => counts[choice] === most);
}

// Every student's curve, and each population's mean. Null if there is no curve yet.
export function classChart({ populations, generations: xs, markers, label, entries }) {
  const thinLines = [];
  const means = [];
  populations.forEach((name, place) => {
    const curves = entries.map((entry) => entry.curves[place]).filter((curve) => curve?.length);
    if (!curves.length) return;
    const marker = markers[place];
    thinLines.push(...curves.map((values) => ({ ...marker, values, xs, width: 1.25 })));
    const letter = populations.length > 1 ? `${"ABC"[place]} · ` : "";
    const values = xs.map((_, point) => mean(curves.map((curve) => curve[point])));
    means.push({
      values,
      xs,
      ...marker,
      width: 5,
      edge: "#fff", // which sets it off from the thin lines of its colour
      label: `${letter}${name}: mean of ${counted(curves.length, "run")}`,
    });
  });
  if (!means.length) return null;
  return {
    title: `${label}: one thin line for each run`,
    xLabel: "Generation",
    right: last(xs),
    lines: [...thinLines, ...means],
    legend: means,
  };
}

// Of the values that are known.
function mean(values) {
  const known = values.filter(Number.isFinite);
  return known.length ? known.reduce((sum, value) => sum + value) / known.length : null;
}
