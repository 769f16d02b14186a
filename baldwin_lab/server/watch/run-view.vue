<!-- A run with its play controls. It pulls each frame from Python when it has drawn the last. -->
<template>
  <main class="run-view">
    <slot name="above"></slot>
    <div v-if="frame" v-show="!slow" class="inline toolbar">
      <button v-if="!family" class="play" :class="{ lead: !urge }" :disabled="locked" @click="playing ? pause() : play()">{{ playing ? "Pause" : !ended ? "Play" : endless ? "Go on" : "Replay" }}</button>
      <button :disabled="locked || (ended && !endless)" @click="pause(); send('step')">Step</button>
      <button :disabled="locked" @click="pause(); send('reset')">Reset</button>
      <select v-model.number="speed" aria-label="Speed" title="Generations per second">
        <option v-for="each in [1, 2, 5, 10, 20, 30, 50, 60]" :key="each" :value="each">{{ each }}/s</option>
      </select>
      <span class="inline time">
        <strong class="generation" :style="{ minWidth: 7.8 + 1.3 * String(setup.generations).length + 'em' }">Generation {{ frame.generation }} <span class="muted">of {{ setup.generations }}</span></strong>
        <input type="range" aria-label="Generation" min="0" :max="setup.generations" :value="wanted ? wanted.generation : frame.generation"
               :disabled="locked" @input="goTo(+$event.target.value)">
      </span>
      <span class="inline tools">
        <button v-if="tools.includes('slow')" ref="slow" :class="{ lead: urge === 'slow' }" :disabled="locked" @click="startSlowMotion">Slow motion</button>
        <button v-if="tools.includes('descendants') || frame.tracing" :class="{ lead: urge === 'descendants' }" :disabled="locked" :aria-pressed="String(frame.tracing)"
                title="Light up the descendants of the first agent to succeed" @click="send(frame.tracing ? 'stop_tracing' : 'trace_founders')">Descendants</button>
        <slot name="buttons"></slot>
      </span>
    </div>
    <slow-motion v-if="slow" :slow="slow" @moments="moments = Object.freeze($event)" @close="endSlowMotion" @done="finishSlowMotion"></slow-motion>
    <div v-if="error" class="problem message inline" role="alert">
      <span>{{ error }}</span><button class="quiet" aria-label="Dismiss" @click="error = ''">✕</button>
    </div>
    <slot></slot>
    <div v-if="frame" class="simulation">
      <div class="panels">
        <run-world :setup="setup" :frame="frame" :life="life" :moments="slow && moments" :old-target="slow && slow.oldTarget" @pick="inspect" @look="look">
          <template v-slot="{ view }"><slot name="key" :view="view"></slot></template>
        </run-world>
        <run-charts v-if="!charts || charts.length" v-show="!slow" :setup="setup" :history="history" :only="charts" :generation="frame.generation" :view="frame.view" :folded="chartsFolded"
                    @go="locked || goTo($event)"></run-charts>
      </div>
      <life-card v-if="life" :life="life" :locked="locked" :urge="family" :letter="setup.populations.length > 1 ? setup.populations[life.population].letter : ''"
                 :elsewhere="life.generation !== frame.generation" @close="life = null" @ask="askAboutLife"></life-card>
    </div>
  </main>
</template>

<script>
const LAG = 200; // ms behind the chosen speed, beyond which a frame covers several generations
const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));
const nextPaint = () => new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
const ARRAYS = { uint8: Uint8Array, uint16: Uint16Array, int32: Int32Array };

// Turns what packing.py packed back into arrays, and freezes the rest so that Vue does not watch it.
function unpack(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return Object.freeze(typeof value[0] === "object" ? value.map(unpack) : value);
  if (!value.packed) return Object.freeze(Object.fromEntries(Object.entries(value).map(([name, each]) => [name, unpack(each)])));
  const letters = atob(value.bytes), bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  const numbers = new ARRAYS[value.packed](bytes.buffer);
  return "step" in value ? new Float32Array(numbers).map(each => value.low + each * value.step) : numbers;
}

module.exports = {
  inject: ["lab"],
  props: {
    charts: Array, locked: Boolean, endless: Boolean, family: Boolean, chartsFolded: Boolean, urge: String,
    tools: { default: () => ["slow", "descendants"] },
  },
  data: () => ({
    setup: null, frame: null, history: null, life: null, slow: null, moments: null, error: "",
    playing: null, wanted: null, speed: 5,
  }),
  computed: {
    ended() { return this.frame.generation >= this.setup.generations; },
  },
  mounted() { this.$emit("ready", this); },
  beforeDestroy() { this.pause(); this.gone = true; },
  methods: {
    // Python does long work in slices, and says `pending` until it is done. A newer command ends it.
    async send(name, args) {
      const turn = this.turn = Symbol();
      for (;;) {
        const answer = await this.sendOnce(name, args);
        if (!answer.pending || this.gone || this.turn !== turn) return answer;
      }
    },
    async sendOnce(name, args) {
      const answer = await this.lab.ask(name, args);
      await this.painted; // a frame is fetched while the last is painted, but never replaces it unseen
      if (name !== "advance" || answer.error) this.error = answer.error || "";
      if (answer.frame && answer.frame.start > (this.history ? this.history[0].changed.length : 0)) {
        return { ...answer, ...await this.sendOnce("resend") }; // an answer was lost on the way
      }
      if (answer.setup) this.setup = Object.freeze(answer.setup);
      if (answer.frame) this.take(answer.frame);
      if (answer.life) this.life = Object.freeze(answer.life);
      if (answer.slow) [this.slow, this.moments] = [unpack(answer.slow), null];
      this.$emit("answer", answer);
      return answer;
    },
    take(frame) {
      const { start, rows, generation, furthest, pictures } = frame;
      if (start === 0 || (this.life && this.life.generation > furthest)) this.life = null;
      if (this.slow && (start === 0 || generation !== this.slow.generation)) this.slow = null;
      if (start === 0 || rows[0].changed.length || start < this.history[0].changed.length) {
        this.history = Object.freeze(rows.map((columns, place) => Object.freeze(Object.fromEntries(
          Object.entries(columns).map(([column, values]) => [column, start ? this.history[place][column].slice(0, start).concat(values) : [...values]]),
        ))));
      }
      this.frame = Object.freeze({ ...frame, pictures: unpack(pictures) });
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
        this.painted = document.hidden || Promise.race([nextPaint(), sleep(200)]);
        const wait = document.hidden ? period : due - performance.now();
        if (wait > 4) await sleep(wait);
      }
      if (this.playing === turn) this.pause();
    },
    pause() { this.playing = null; },
    // While the slider is dragged, only its newest position is asked for.
    async goTo(generation) {
      this.pause();
      if (this.wanted) return void (this.wanted.generation = generation);
      this.wanted = { generation };
      for (let asked; asked !== this.wanted.generation;) {
        asked = this.wanted.generation;
        await this.send("go_to", this.wanted);
      }
      this.wanted = null;
    },
    look(choices) { return this.send("look", choices); },
    inspect(population, row) {
      this.pause();
      this.send("inspect", { population, row, generation: this.frame.generation });
    },
    askAboutLife(name, more) {
      this.pause();
      const { population, generation, row } = this.life;
      this.send(name, { population, generation, row, ...more });
    },
    startSlowMotion() {
      this.pause();
      return this.send("slow_motion", { generation: this.frame.generation });
    },
    endSlowMotion() {
      this.slow = null;
      this.$nextTick(() => this.$refs.slow && this.$refs.slow.focus({ preventScroll: true }));
    },
    finishSlowMotion() {
      this.endSlowMotion();
      this.$emit("slow-done");
      if (!this.ended) this.send("step");
    },
  },
};
</script>

<style>
.run-view { display: flex; flex-direction: column; gap: 0.5em; flex: 1; min-width: 0; padding: 0.6em 0.8em; overflow-y: auto; }
.lab .run-view .play { width: 5.6em; font-weight: 600; }
.run-view .time { flex: 1 1 20em; flex-wrap: nowrap; margin: 0 0.5em; }
.run-view .time input { flex: 1; min-width: 4em; height: 2em; accent-color: var(--accent); }
.run-view .generation { font-size: 1.15em; font-variant-numeric: tabular-nums; white-space: nowrap; }
.run-view .generation span { font-weight: 400; }
.run-view .message { flex: none; flex-wrap: nowrap; justify-content: space-between; }
.run-view .simulation { display: flex; gap: 0.6em; flex: 1 0 auto; }
.run-view .panels { display: flex; flex-direction: column; gap: 0.4em; flex: 1; min-width: 0; }
@media (max-width: 900px) {
  .run-view { overflow: visible; }
  .run-view .simulation { flex-direction: column; }
  .run-view .panels { display: contents; }
  .run-view .run-charts { order: 1; }
  /* What steers a run stays in sight while one scrolls through its pictures. */
  .run-view .slow-motion { position: sticky; top: 0; z-index: 1; }
  .run-view .message { position: fixed; inset: 8px 8px auto; z-index: 3; box-shadow: 0 2px 16px #0005; }
}
@media (max-width: 600px) {
  .run-view .time { margin: 0; }
  .run-view .tools { flex: 1 1 100%; gap: 4px; }
  .lab .run-view .toolbar .tools button { flex: 1 1 auto; padding: 0 0.3em; font-size: 0.93em; }
}
</style>
