<!-- A run with its play controls. It asks Python for each frame when it has drawn the last. -->
<template>
  <div
    class="run-view"
    :class="{ focused, folded, 'in-slow-motion': slow, 'with-chart': hasChart }"
    @click.capture="ignoreSlip"
  >
    <slot name="above"></slot>
    <run-controls
      v-if="frame"
      v-show="!slow"
      ref="controls"
      :run="self"
      :tools="tools"
      :lead="lead"
      :locked="locked"
      :folded="folded"
      @speed="speed = $event"
    >
      <slot name="buttons"></slot>
      <button v-if="focused" class="quiet" :aria-expanded="String(more)" @click="more = !more">
        {{ more ? "Less" : "More" }}
      </button>
    </run-controls>
    <slow-motion
      v-if="slow"
      :slow="slow"
      @moments="moments = $event"
      @close="endSlowMotion"
      @done="finishSlowMotion"
    ></slow-motion>
    <div v-if="error" :key="error" class="problem message inline" role="alert">
      <span>{{ error }}</span>
      <button class="quiet" aria-label="Dismiss" @click="error = ''">✕</button>
    </div>
    <slot></slot>
    <div v-if="frame" class="simulation">
      <div class="panels">
        <h2 class="unseen">The agents</h2>
        <run-world
          v-if="shown"
          v-bind="shown"
          :playing="!!playing"
          :folded="folded"
          :offers-phenotypes="lead === 'family'"
          @pick="inspect"
          @look="send('look', $event)"
        >
          <slot name="key" :view="shown.frame.view"></slot>
        </run-world>
        <run-charts
          v-if="!charts || charts.length"
          v-show="!slow"
          :setup="setup"
          :history="history"
          :only="charts"
          :main-chart="folded ? mainChart : null"
          :generation="frame.generation"
          :view="frame.view"
          :closed="chartsClosed"
          @open="hasChart = $event"
          @go="locked || goTo($event)"
        ></run-charts>
      </div>
      <life-card
        v-if="life"
        :life="life"
        :letter="setup.populations.length > 1 ? setup.populations[life.population].letter : ''"
        :locked="locked"
        :leads="lead === 'family'"
        :elsewhere="life.generation !== frame.generation"
        @close="life = null"
        @ask="askAboutLife"
      ></life-card>
    </div>
  </div>
</template>

<script>
import { nextPaint, sleep } from "../shared/time.js";
import { decode } from "./decode.js";
import { ignoreSlip } from "./double-clicks.js";
import { lengthOf, withRows } from "./engine/history.js";
import { Pace } from "./engine/pace.js";
import { FlashLimit, smallCopy } from "./flashes.js";

export default {
  inject: ["lab"],
  props: {
    charts: Array, // the names of those on offer, if not all are
    chartsClosed: Boolean, // none is shown until it is chosen
    // For a lesson: one picture and one chart fill the box, and all else is under More.
    focused: Boolean,
    mainChart: Object, // that chart's { name, column }
    tools: { type: Array, default: () => ["slow", "descendants"] },
    lead: { type: String, default: "play" }, // what to press next: or slow, or family
    locked: Boolean,
    endless: Boolean, // it can go on past its last generation
  },
  data: () => ({
    setup: null,
    frame: null,
    history: null,
    life: null,
    slow: null,
    moments: null, // where each population has got to in slow motion
    shown: null, // the `newest`, or one from a moment ago that must still stay
    error: "",
    playing: null, // while it plays, a token of that press of Play
    wanted: null, // { generation }, while the run is on its way to where the slider was moved
    speed: 5,
    more: false,
    hasChart: false,
  }),
  computed: {
    self() {
      return this;
    },
    ended() {
      return this.frame.generation >= this.setup.generations;
    },
    folded() {
      return this.focused && !this.more;
    },
    // All that the pictures of the agents are drawn from.
    newest() {
      const { setup, frame, life } = this;
      const [slow, moments] = this.slow && this.moments ? [this.slow, this.moments] : [null, null];
      return frame && Object.freeze({ setup, frame, life, slow, moments });
    },
  },
  watch: { newest: "showNewest" },
  mounted() {
    this.flashLimit = new FlashLimit();
    this.$emit("ready", this);
  },
  beforeDestroy() {
    this.pause();
    this.latestCommand = null;
  },
  methods: {
    ignoreSlip,

    // Python does long work in slices, and says `pending` until it is done. A newer command ends it.
    async send(name, args) {
      const command = Symbol(name);
      this.latestCommand = command;
      for (;;) {
        const answer = await this.sendOnce(name, args);
        if (!answer.pending || this.latestCommand !== command) return answer;
      }
    },
    async sendOnce(name, args) {
      const answer = await this.lab.ask(name, args);
      await this.painted; // a frame is fetched while the last is painted, but never replaces it unseen
      if (name !== "advance" || answer.error) this.error = answer.error || "";
      const missedAnAnswer = answer.frame && answer.frame.start > lengthOf(this.history);
      if (missedAnAnswer) return { ...answer, ...(await this.sendOnce("resend")) };
      this.take(answer);
      this.$emit("answer", answer);
      return answer;
    },
    // Each picture stays long enough that the pictures cannot flash. The run goes on meanwhile.
    async showNewest() {
      if (this.isHolding) return;
      this.isHolding = true;
      while (this.shown !== this.newest) {
        this.shown = this.newest;
        await this.$nextTick();
        const canvases = [...this.$el.querySelectorAll(".agent-canvas canvas")];
        if (canvases.length) await sleep(this.flashLimit.holdOf(smallCopy(canvases)));
      }
      this.isHolding = false;
    },
    take({ setup, frame, life, slow }) {
      if (setup) this.setup = Object.freeze(setup);
      if (frame) {
        this.history = withRows(this.history, frame);
        this.frame = Object.freeze({ ...frame, pictures: decode(frame.pictures) });
        if (!frame.derived.includes("life")) this.life = null;
        if (!frame.derived.includes("slow")) this.slow = null;
        if (frame.generation !== this.slow?.generation) this.slow = null;
      }
      if (life) this.life = Object.freeze(life);
      if (slow) {
        this.slow = decode(slow);
        this.moments = null;
      }
    },

    async play() {
      const press = Symbol("play");
      this.playing = press;
      if (this.ended) await this.send(this.endless ? "extend" : "reset");
      const pace = new Pace(performance.now());
      while (this.playing === press && !this.ended) {
        const period = 1000 / this.speed;
        const generations = pace.take(performance.now(), period, !document.hidden);
        const answer = await this.send("advance", { generations });
        if (!answer.frame && !answer.pending) break;
        this.painted = document.hidden || Promise.race([nextPaint(), sleep(200)]);
        const wait = document.hidden ? period : pace.due - performance.now();
        if (wait > 4) await sleep(wait);
      }
      if (this.playing === press) this.pause();
    },
    pause() {
      this.playing = null;
    },
    pauseAndSend(name, args) {
      this.pause();
      return this.send(name, args);
    },
    // While the slider is dragged, only its newest position is asked for.
    async goTo(generation) {
      this.pause();
      if (this.wanted) {
        this.wanted.generation = generation; // a command that is pending repeats with this
        return;
      }
      this.wanted = { generation };
      let asked = null;
      while (asked !== this.wanted.generation) {
        asked = this.wanted.generation;
        await this.send("go_to", this.wanted);
      }
      this.wanted = null;
    },

    inspect(population, row) {
      this.pauseAndSend("inspect", { population, row, generation: this.shown.frame.generation });
    },
    askAboutLife(name, otherAgent) {
      const { population, generation, row } = this.life;
      if (name === "trace") this.slow = null; // whose colours would hide the descendants
      this.pauseAndSend(name, { population, generation, row, ...otherAgent });
    },

    startSlowMotion() {
      return this.pauseAndSend("slow_motion", { generation: this.frame.generation });
    },
    endSlowMotion() {
      this.slow = null;
      this.$nextTick(() => this.$refs.controls.focusSlowMotion());
    },
    finishSlowMotion() {
      this.endSlowMotion();
      if (!this.ended) this.send("step");
    },
  },
};
</script>

<style>
.run-view {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 0.5em;
  flex: 1;
  min-width: 0;
  padding: 0.6em 0.8em;
  overflow-y: auto;
}
.lab .run-view .message {
  flex: none;
  flex-wrap: nowrap;
  justify-content: space-between;
}
.run-view .simulation {
  display: flex;
  gap: 0.6em;
  flex: 1 0 auto;
}
.run-view .panels {
  display: flex;
  flex-direction: column;
  gap: 0.4em;
  flex: 1;
  min-width: 0;
}
.run-view.focused {
  min-height: 0;
}
.run-view.folded .run-world {
  flex: 3 0 auto;
}
.run-view.folded .run-charts {
  flex: 2 0 auto;
}
@media (max-width: 900px) {
  .run-view:not(.focused) {
    overflow: visible;
  }
  .run-view:not(.focused) .simulation {
    flex-direction: column;
  }
  .run-view:not(.focused) .panels {
    display: contents;
  }
  .run-view .run-charts {
    order: 1;
  }
  .run-view .message {
    position: fixed;
    inset: 8px 8px auto;
    z-index: 3;
    box-shadow: 0 2px 16px #0005;
  }
  .run-view.focused {
    gap: 4px;
    padding: 0 4px 4px;
  }
  .run-view.focused .life-card {
    position: absolute;
    inset: 30% 0 0;
    z-index: 2;
    box-shadow: 0 -2px 12px #0004;
  }
}
/* What steers a run stays in sight while one scrolls through its pictures, if that leaves room. */
@media (max-width: 900px) and (min-height: 30em) {
  .run-view .slow-motion,
  .run-view.focused .run-controls {
    position: sticky;
    top: 0;
    z-index: 1;
  }
  .run-view.focused .run-controls {
    background: var(--paper);
  }
}
</style>
