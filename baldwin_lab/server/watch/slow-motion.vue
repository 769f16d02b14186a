<!-- One generation, a beat at a time. It tells the views where each agent has got to. -->
<template>
  <section class="slow-motion" aria-label="Slow motion" @keydown.esc="$emit('close')">
    <div class="inline">
      <span class="inline beats" role="group" aria-label="Beats">
        <button v-for="(each, i) in slow.beats" :key="i" :aria-pressed="String(i === place)"
                :aria-label="`${i + 1} ${each.title}`" @click="begin(i)">{{ i + 1 }} <span>{{ each.title }}</span></button>
      </span>
      <label v-if="beat.name === 'learn'" class="inline clock">
        <input type="range" min="0" max="1" step="0.002" :value="progress" aria-label="Trial" :aria-valuetext="clock" @input="hold(+$event.target.value)">
        <strong>{{ clock }}</strong>
      </label>
      <span class="inline ends">
        <button ref="next" class="lead" @click="last ? $emit('done') : begin(place + 1)">{{ last ? "Finish" : "Next" }}</button>
        <button aria-label="Close slow motion" @click="$emit('close')">✕</button>
      </span>
    </div>
    <p role="status">{{ beat.sentence }}</p>
  </section>
</template>

<script>
const SECONDS = { born: 0, change: 1.5, learn: 8, parents: 1.2 };
const PAUSE = 0.08, RISE = 0.05; // of a wave's time: before and after the trials, and for a dot to rise
const succeeded = colour => colour % 2 === 1; // see colouring.py
const have = number => `${number.toLocaleString("en")} ${number === 1 ? "has" : "have"}`;
const within = part => Math.max(0, Math.min(1, part));

module.exports = {
  props: ["slow"],
  data: () => ({ place: 0, progress: 1 }),
  computed: {
    beat() { return this.slow.beats[this.place]; },
    last() { return this.place === this.slow.beats.length - 1; },
    // Most hits come early, so a long clock starts slowly.
    power() { return this.slow.trials > 50 ? 3 : 1; },
    time() { return this.progress * this.slow.waves; },
    clock() {
      const { waves, trials } = this.slow, wave = Math.min(waves - 1, Math.floor(this.time));
      const trial = Math.floor(trials * within((this.time - wave - PAUSE) / (1 - 2 * PAUSE)) ** this.power + 1e-9);
      return `${waves > 1 ? `Wave ${wave + 1}, trial` : "Trial"} ${trial.toLocaleString("en")} of ${trials.toLocaleString("en")}`;
    },
    moments() {
      const { name } = this.beat, { progress, still } = this;
      return this.slow.populations.map(each => {
        const learned = Float32Array.from(each.trials, (trial, row) => {
          if (name !== "learn") return +(name === "parents");
          const at = each.waves[row] + (trial ? PAUSE + (1 - 2 * PAUSE) * (trial / this.slow.trials) ** (1 / this.power) : 0);
          return still ? +(this.time >= at) : within((this.time - at) / RISE);
        });
        const changed = name === "born" ? 0 : name === "change" ? progress : 1;
        const born = changed < 0.5 ? each.bornColours : each.waitingColours;
        const colours = each.livedColours.map((colour, row) => learned[row] > 0 ? colour : born[row]);
        const done = each.hill.needle ? `${have(colours.filter(succeeded).length)} hit the target`
          : `${have(each.waitingColours.filter((colour, row) => colour && learned[row] > 0).length)} learned`;
        return Object.freeze({
          ...each, beat: name, progress, changed, learned, colours, summary: name === "learn" ? done : each.summaries[name],
          copiers: [...each.demonstrators.keys()].filter(row => each.demonstrators[row] >= 0 && learned[row] > 0),
        });
      });
    },
  },
  watch: { moments: { immediate: true, handler(moments) { this.$emit("moments", moments); } } },
  beforeCreate() { this.still = matchMedia("(prefers-reduced-motion: reduce)").matches; },
  mounted() {
    this.$refs.next.focus({ preventScroll: true });
    if (matchMedia("(max-width: 600px)").matches) this.$el.scrollIntoView();
  },
  beforeDestroy() { cancelAnimationFrame(this.request); },
  methods: {
    hold(progress) {
      cancelAnimationFrame(this.request);
      this.progress = progress;
    },
    begin(place) {
      this.place = place;
      const started = performance.now(), duration = this.still ? 0 : 1000 * SECONDS[this.beat.name];
      const tick = () => {
        this.hold(duration ? within((performance.now() - started) / duration) : 1);
        if (this.progress < 1) this.request = requestAnimationFrame(tick);
      };
      tick();
    },
  },
};
</script>

<style>
.slow-motion { flex: none; padding: 0.4em 0.6em; background: var(--notice); border-radius: 8px; }
.slow-motion .beats { gap: 3px; }
.slow-motion .ends { margin-left: auto; flex-wrap: nowrap; }
.slow-motion .clock { flex: 1 1 18em; flex-wrap: nowrap; margin-left: 0.5em; font-variant-numeric: tabular-nums; }
.slow-motion .clock input { flex: 1; min-width: 4em; accent-color: var(--accent); }
.slow-motion .clock strong { min-width: 10em; white-space: nowrap; }
.lab.lab .slow-motion p { margin: 0.25em 0 0; font-size: 1.15em; font-weight: 600; }
@media (max-width: 900px) {
  .slow-motion .clock { order: 1; flex-basis: 100%; margin: 0; }
}
@media (max-width: 600px) {
  .slow-motion .beats [aria-pressed="false"] span { display: none; }
  .lab.lab .slow-motion p { font-size: 1em; }
}
</style>
