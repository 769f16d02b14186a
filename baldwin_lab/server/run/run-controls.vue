<!-- The row of buttons that plays a run. While it is `folded`, it holds only what a step needs. -->
<template>
  <div class="inline run-controls" :class="{ folded }">
    <button
      v-if="lead !== 'family'"
      class="play"
      :class="{ lead: lead !== 'slow' }"
      :disabled="locked"
      @click="run.playing ? run.pause() : run.play()"
    >
      {{ playTitle }}
    </button>
    <template v-if="!folded">
      <button :disabled="locked || (run.ended && !run.endless)" @click="run.pauseAndSend('step')">
        Step
      </button>
      <button :disabled="locked" @click="run.pauseAndSend('reset')">Reset</button>
      <select
        :value="run.speed"
        aria-label="Speed"
        title="Generations per second"
        @change="$emit('speed', Number($event.target.value))"
      >
        <option v-for="speed in speeds" :key="speed" :value="speed">{{ speed }}/s</option>
      </select>
    </template>
    <span class="inline time">
      <strong class="generation" :style="{ paddingRight: missingDigits }"
        >Generation {{ run.frame.generation }} <span class="muted">of {{ last }}</span></strong
      >
      <input
        type="range"
        aria-label="Generation"
        min="0"
        :max="last"
        :value="sliderValue"
        :disabled="locked"
        @input="run.goTo(Number($event.target.value))"
        @keydown="stepToNextPicture"
      />
    </span>
    <span class="inline tools">
      <button
        v-if="tools.includes('slow')"
        ref="slow"
        :class="{ lead: lead === 'slow' }"
        :disabled="locked"
        @click="run.startSlowMotion()"
      >
        Slow motion
      </button>
      <button
        v-if="offersDescendants"
        :disabled="locked"
        :aria-pressed="String(run.frame.tracing)"
        title="Light up the descendants of the first agent to succeed"
        @click="run.send(run.frame.tracing ? 'stop_tracing' : 'trace_founders')"
      >
        Descendants
      </button>
      <slot></slot>
    </span>
  </div>
</template>

<script>
const SPEEDS = [1, 2, 5, 10, 20, 30, 50, 60];
const ARROWS = {
  ArrowLeft: "step_back",
  ArrowDown: "step_back",
  ArrowRight: "step",
  ArrowUp: "step",
};

export default {
  inject: ["lab"],
  props: {
    run: { type: Object, required: true }, // the run-view
    tools: { type: Array, required: true },
    lead: { type: String, required: true },
    locked: Boolean,
    folded: Boolean,
  },
  computed: {
    speeds: () => SPEEDS,
    last() {
      return this.run.setup.generations;
    },
    playTitle() {
      if (this.run.playing) return "Pause";
      if (!this.run.ended) return "Play";
      return this.run.endless ? "Go on" : "Replay";
    },
    // The label keeps its width as the number grows, so that the slider stays under the finger.
    missingDigits() {
      return `${String(this.last).length - String(this.run.frame.generation).length}ch`;
    },
    sliderValue() {
      return (this.run.wanted ?? this.run.frame).generation;
    },
    offersDescendants() {
      return !this.lab.recorded && (this.tools.includes("descendants") || this.run.frame.tracing);
    },
  },
  methods: {
    // A recording lacks some generations, so a move of one would come back to the same picture.
    stepToNextPicture(event) {
      if (!this.lab.recorded || !ARROWS[event.key] || event.altKey) return;
      event.preventDefault();
      this.run.pauseAndSend(ARROWS[event.key]);
    },
    focusSlowMotion() {
      this.$refs.slow?.focus({ preventScroll: true });
    },
  },
};
</script>

<style>
.run-controls {
  flex: none;
}
.lab .run-controls .play {
  flex: none;
  width: 5.6em;
  font-weight: 600;
}
.lab .run-controls .time {
  flex: 1 1 20em;
  margin: 0 0.5em;
}
.run-controls .time input {
  flex: 1 1 3em;
  min-width: 3em;
  height: 2em;
  accent-color: var(--accent);
}
.run-controls .generation {
  font-size: 1.15em;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
.run-controls .generation span {
  font-weight: 400;
}
.lab .run-controls.folded,
.lab .run-controls.folded .tools {
  flex-wrap: nowrap;
  white-space: nowrap;
}
@media (max-width: 600px) {
  .lab .run-controls .time {
    min-width: 0;
    margin: 0;
  }
  .lab .run-controls .tools {
    flex: 1 1 100%;
    gap: 4px;
  }
  .lab .run-controls .tools button {
    flex: 1 1 auto;
    padding: 0 0.3em;
    font-size: 0.93em;
  }
  .lab .run-controls.folded {
    gap: 4px;
  }
  .lab .run-controls.folded .play {
    width: 4.6em;
    padding: 0;
  }
  .lab .run-controls.folded .tools {
    flex: none;
  }
  .lab .run-controls.folded .time {
    flex-wrap: nowrap;
    flex-direction: column;
    align-items: stretch;
    gap: 0;
    min-width: 0;
  }
  .run-controls.folded .time input {
    flex: none;
    width: 100%;
    height: 1.7em;
  }
  .run-controls.folded .generation {
    font-size: 0.86em;
  }
}
</style>
