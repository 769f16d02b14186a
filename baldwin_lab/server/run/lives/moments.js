// Where each agent has got to at one moment of slow motion. `progress` goes from 0 to 1 in a beat.

// Shares of a wave's time.
const PAUSE = 0.08; // before and after the trials
const RISE = 0.05; // for a dot to rise

const MOST_LINES = 60; // from copiers to demonstrators. More would hide the agents.

// See `success_places` in colouring.py.
const succeeded = (colour) => colour % 2 === 1;
const learned = (colour) => colour >= 2;

const clamp = (share) => Math.max(0, Math.min(1, share));
const written = (number) => number.toLocaleString("en");

// Most hits come early, so a long clock starts slowly.
const powerOf = (slow) => (slow.trials > 50 ? 3 : 1);

function timeOfTrial(slow, trial) {
  return trial ? PAUSE + (1 - 2 * PAUSE) * (trial / slow.trials) ** (1 / powerOf(slow)) : 0;
}

function clockAt(slow, progress) {
  const time = progress * slow.waves;
  const wave = Math.min(slow.waves - 1, Math.floor(time));
  const share = clamp((time - wave - PAUSE) / (1 - 2 * PAUSE));
  return { time, wave, trial: Math.floor(slow.trials * share ** powerOf(slow) + 1e-9) };
}

export function clockText(slow, progress) {
  const { wave, trial } = clockAt(slow, progress);
  const start = slow.waves > 1 ? `Wave ${wave + 1}, trial` : "Trial";
  return `${start} ${written(trial)} of ${written(slow.trials)}`;
}

// For each population. If it is `still`, dots jump and do not glide.
export function momentsAt(slow, beat, progress, still) {
  const changed = { born: 0, change: progress }[beat] ?? 1;
  const clock = clockAt(slow, progress);
  const moments = slow.populations.map((population) => {
    const { hill, waves, trials, firstTrials, livedColours, demonstrators } = population;
    const hasCome = (row, trial) => {
      if (beat !== "learn") return beat === "parents";
      return waves[row] < clock.wave || (waves[row] === clock.wave && trial <= clock.trial);
    };
    const hasBegun = (row) => hasCome(row, firstTrials[row]);
    const hasLived = (row) => hasCome(row, trials[row]);
    // The share of its move that a dot has made, if it moves on this trial.
    const moved = (row, trial) => {
      if (beat !== "learn" || still) return +hasCome(row, trial);
      return clamp((clock.time - waves[row] - timeOfTrial(slow, trial)) / RISE);
    };
    // Only a climb's two ends are known, so each of its trials takes it an equal part of the way.
    const climbed = (row) => {
      const [first, last] = [firstTrials[row], trials[row]];
      if (!hasBegun(row)) return 0;
      const trial = hasLived(row) ? last : clock.trial;
      if (first === last) return moved(row, last);
      return clamp((trial - 1 - first + moved(row, trial)) / (last - first));
    };
    // On the needle, the rest of the way is a payoff, which comes after all learning.
    const paid = beat === "parents" ? progress : 0;
    const unlived = changed < 0.5 ? population.bornColours : population.waitingColours;
    const colours = livedColours.map((lived, row) => (hasLived(row) ? lived : unlived[row]));
    const rows = [...trials.keys()];
    const copiers = rows.filter((row) => demonstrators[row] >= 0);
    const every = Math.ceil(copiers.length / MOST_LINES);
    return Object.freeze({
      ...population,
      beat,
      progress,
      changed,
      colours,
      risen: Float32Array.from(rows, (row) => moved(row, firstTrials[row])),
      onward: Float32Array.from(rows, (row) => (hill.needle ? paid : climbed(row))),
      copiers: copiers.filter((row, place) => place % every === 0 && hasBegun(row)),
      joinsAll: every <= 1,
      children: beat === "parents" ? population.children : null,
      summary: population.summaries[beat] ?? countSoFar(population, colours, rows.filter(hasLived)),
    });
  });
  return Object.freeze(moments);
}

// On a graded Hill, a learner is drawn as it was born until it begins to move.
export function isAsBorn({ hill, colours, risen }, row) {
  return !hill.needle && learned(colours[row]) && !risen[row];
}

function countSoFar({ hill }, colours, lived) {
  const count = hill.needle
    ? colours.filter(succeeded).length
    : lived.filter((row) => learned(colours[row])).length;
  const have = `${written(count)} ${count === 1 ? "has" : "have"}`;
  if (hill.needle) return `${have} hit the target`;
  return `${have} ${hill.climbs ? "finished learning" : "learned"}`;
}
