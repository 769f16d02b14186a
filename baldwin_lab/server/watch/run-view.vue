<!-- A run with its play controls. It pulls each frame from Python when it has drawn the last. -->
<template>
  <main class="run-view">
    <div v-if="frame" class="inline toolbar">
      <button v-if="!family" class="lead play" :disabled="locked" @click="playing ? pause() : play()">{{ playing ? "Pause" : !ended ? "Play" : endless ? "Go on" : "Replay" }}</button>
      <button :disabled="locked || (ended && !endless)" @click="pause(); send('step')">Step</button>
      <button :disabled="locked" @click="pause(); send('reset')">Reset</button>
      <select v-model.number="speed" aria-label="Speed" title="Generations per second">
        <option v-for="each in [1, 2, 5, 10, 20, 30, 60]" :key="each" :value="each">{{ each }}/s</option>
      </select>
      <slot name="buttons"></slot>
      <strong class="generation">Generation {{ frame.generation }} <span class="muted">of {{ setup.generations }}</span></strong>
      <span class="inline" role="group" aria-label="Show">
        <button :aria-pressed="String(show === 'genotype')" title="What each agent inherited" @click="view('genotype', sort)">Genotype</button>
        <button :aria-pressed="String(show === 'phenotype')" title="What each agent became by learning" @click="view('phenotype', sort)">Phenotype</button>
      </span>
      <select :value="sort" aria-label="Sort" @change="view(show, $event.target.value)">
        <option v-for="each in ['fitness', 'mode', 'similarity']" :key="each" :value="each">Sort by {{ each }}</option>
      </select>
    </div>
    <div v-if="error" class="problem inline" role="alert">
      <span>{{ error }}</span><button class="quiet" aria-label="Dismiss" @click="error = ''">✕</button>
    </div>
    <slot></slot>
    <div v-if="frame" class="simulation">
      <div class="panels">
        <run-world :setup="setup" :frame="frame" :history="history" :life="life" :show="show" @pick="inspect"></run-world>
        <run-charts v-if="!charts || charts.length" :setup="setup" :history="history" :only="charts"></run-charts>
      </div>
      <life-card v-if="life" :life="life" :locked="locked" :urge="family" @close="life = null" @follow="follow"
                 :letter="setup.populations.length > 1 ? setup.populations[life.population].letter : ''"></life-card>
    </div>
  </main>
</template>

<script>
const LAG = 200; // ms behind the chosen speed, beyond which a frame covers several generations
const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));

module.exports = {
  inject: ["lab"],
  props: { charts: Array, locked: Boolean, endless: Boolean, family: Boolean },
  data: () => ({
    setup: null, frame: null, history: null, life: null, error: "",
    playing: null, speed: 5, show: "genotype", sort: "fitness",
  }),
  computed: {
    ended() { return this.frame.generation >= this.setup.generations; },
  },
  mounted() { this.$emit("ready", this); },
  beforeDestroy() { this.pause(); },
  methods: {
    async send(name, args) {
      const answer = await this.lab.ask(name, args);
      if (name !== "advance" || answer.error) this.error = answer.error || "";
      if (answer.frame && answer.frame.start > (this.history ? this.history[0].changed.length : 0)) {
        return { ...answer, ...await this.send("resend") }; // an answer was lost on the way
      }
      if (answer.setup) this.setup = Object.freeze(answer.setup);
      if (answer.frame) this.take(answer.frame);
      if (answer.life) this.life = answer.life;
      this.$emit("answer", answer);
      return answer;
    },
    // Frozen, so that Vue does not watch every number of a long run.
    take(frame) {
      if (frame.start === 0) this.life = null;
      this.history = Object.freeze(frame.rows.map((rows, place) => Object.fromEntries(
        Object.entries(rows).map(([column, values]) => [
          column, frame.start ? this.history[place][column].slice(0, frame.start).concat(values) : [...values],
        ]))));
      this.frame = Object.freeze(frame);
      [this.show, this.sort] = [frame.show, frame.sort];
    },
    async play() {
      const turn = this.playing = Symbol();
      if (this.ended) await this.send(this.endless ? "extend" : "reset");
      let due = performance.now();
      while (this.playing === turn && !this.ended) {
        const period = 1000 / this.speed, late = performance.now() - due;
        // A tab that slept, or a slow server, does not build up a debt of generations.
        if (late > 1000) due += late - 1000;
        const generations = late > LAG && !document.hidden ? 1 + Math.floor(Math.min(late, 1000) / period) : 1;
        const answer = await this.send("advance", { generations });
        if (!answer.frame) break;
        due += generations * period;
        if (!document.hidden) await new Promise(requestAnimationFrame);
        await sleep(document.hidden ? period : due - performance.now());
      }
      if (this.playing === turn) this.pause();
    },
    pause() { this.playing = null; },
    view(show, sort) { return this.send("view", { show, sort }); },
    inspect(population, row) { this.send("inspect", { population, row, generation: this.frame.generation }); },
    follow() {
      this.pause();
      const { population, generation, row } = this.life;
      this.send("follow_child", { population, generation, row });
    },
  },
};
</script>

<style>
.run-view { display: flex; flex-direction: column; gap: 6px; flex: 1; min-width: 0; padding: 8px 10px; overflow-y: auto; }
.run-view .play { width: 78px; }
.run-view .generation { margin: 0 auto 0 6px; font-size: 16px; font-variant-numeric: tabular-nums; min-width: 11em; }
.run-view .generation span { font-weight: 400; }
.run-view .problem { flex-wrap: nowrap; justify-content: space-between; }
.run-view .simulation { display: flex; gap: 8px; flex: 1; min-height: 0; }
.run-view .panels { display: flex; flex-direction: column; gap: 6px; flex: 1; min-width: 0; }
@media (max-width: 900px) {
  .run-view { overflow: visible; }
  .run-view .life-card { position: fixed; right: 8px; bottom: 8px; z-index: 2; max-width: calc(100% - 16px); max-height: 60%; background: var(--paper); box-shadow: 0 2px 16px #0005; }
}
</style>
