// Turns a chart of charts.py, and the run's history, into panels for line-chart.vue.

import { last } from "../../shared/lists.js";
import { headingOf } from "./view-words.js";

// With several populations each statistic has a panel of its own, with a line for each of them.
const hasPanelPerLine = (chart, history) => history.length > 1 && !chart.shared;

// Only lines with the same heading are the same kind of quantity, and may share an axis.
const axisOf = (chart, line) => line.heading ?? chart.heading;
const axesOf = (chart) => [...new Set(chart.lines.map((line) => axisOf(chart, line)))];

export function countPanels(name, setup, history) {
  const chart = setup.charts[name];
  if (name === "loci" || chart.perLocus) return history.length;
  return (hasPanelPerLine(chart, history) ? chart.lines : axesOf(chart)).length;
}

// With a `column`, only the panel that draws it, on a scale of its own.
export function panelsOf(chart, setup, history, column) {
  let panels = byAxis(chart, setup, history);
  if (chart.perLocus) panels = byPopulation(chart, setup, history);
  else if (hasPanelPerLine(chart, history)) panels = byLine(chart, setup, history);
  if (column && !chart.perLocus) {
    const drawsIt = (panel) => panel.lines.some((line) => line.column === column);
    panels = [panels.find(drawsIt) ?? panels[0]];
  }

  const { changed } = history[0];
  const common = {
    xLabel: "Generation",
    right: setup.generations,
    top: chart.top,
    fromZero: chart.fromZero,
    log: chart.log,
    marks: [...changed.keys()].filter((generation) => changed[generation]),
    markLabel: "world changed",
    events: eventsOf(setup),
  };
  return panels.map((panel) => {
    const alike = panels.filter((other) => other.axis === panel.axis);
    const scaleWith = alike.flatMap(({ lines }) => lines);
    const abouts = [...new Set(panel.lines.map((line) => line.about ?? chart.about))];
    return Object.freeze({ ...common, ...panel, scaleWith, abouts, caption: abouts.join(" ") });
  });
}

// The changes of settings within the run. With a `place`, only those of that population.
export function eventsOf({ events, generations }, place) {
  const concerns = (event) => place === undefined || event.populations.includes(place);
  return events.filter((event) => event.at <= generations && concerns(event));
}

function byAxis(chart, { populations: [population] }, [rows]) {
  return axesOf(chart).map((axis) => {
    const lines = chart.lines
      .filter((line) => axisOf(chart, line) === axis)
      .map((line) => ({
        ...line,
        ...(line.marker ?? population.marker),
        values: rows[line.column],
      }));
    return { title: axis, axis, lines, notes: chart.shared ? [] : [population.name] };
  });
}

// A line has its population's short name. The key has the full one, which heads its picture too.
function byLine(chart, setup, history) {
  const key = setup.populations.map(({ marker }, place) => ({
    ...marker,
    label: headingOf(setup, place),
    line: true,
  }));
  return chart.lines.map((line) => {
    const { title, column, about } = line;
    const lines = setup.populations.map(({ shortName, marker }, place) => ({
      label: shortName,
      column,
      about,
      ...marker,
      values: history[place][column],
    }));
    return { title, axis: axisOf(chart, line), lines, key };
  });
}

// Of the many loci, only the highest and the lowest are named.
function byPopulation(chart, setup, history) {
  return setup.populations.map(({ marker }, place) => {
    const lines = chart.lines.map(({ label, column }) => ({
      label,
      ...marker,
      values: history[place][column],
    }));
    lines.sort((one, other) => last(one.values) - last(other.values));
    for (const line of lines.slice(1, -1)) Object.assign(line, { label: "", width: 1 });
    const title = `${chart.heading}: ${headingOf(setup, place)}`;
    return { title, lines, events: eventsOf(setup, place) };
  });
}
