<!-- One generation, a beat at a time. It tells the views where each agent has got to. -->
<template>
  <section class="slow-motion" aria-label="Slow motion" @keydown.esc="$emit('close')">
    <div class="inline">
      <span class="inline beats" role="group" aria-label="Beats">
        <button
          v-for="(each, i) in slow.beats"
          :key="i"
          :aria-pressed="String(i === place)"
          :aria-label="`${i + 1} ${each.title}`"
          @click="begin(i)"
        >
          {{ i + 1 }} <span>{{ each.title }}</span>
        </button>
      </span>
      <label v-if="beat.name === 'learn'" class="inline clock">
        <input
          type="range"
          min="0"
          max="1"
          step="0.002"
          :value="progress"
          aria-label="Trial"
          :aria-valuetext="clock"
          @input="hold(Number($event.target.value))"
        />
        <strong>{{ clock }}</strong>
      </label>
      <span class="inline ends">
        <!-- A screen reader says a status only when it changes, so Next brings the first. -->
        <button
          ref="next"
          class="lead"
          :aria-describedby="opening"
          @click="isLast ? $emit('done') : begin(place + 1)"
        >
          {{ isLast ? "Finish" : "Next" }}
        </button>
        <button aria-label="Close slow motion" @click="$emit('close')">✕</button>
      </span>
    </div>
    <p :id="sentenceId" role="status">{{ beat.sentence }}</p>
  </section>
</template>

<script>
import { newId } from "../../shared/ids.js";
import { clockText, momentsAt } from "./moments.js";

const SECONDS = { born: 0, change: 1.5, learn: 8, parents: 1.2 };

export default {
  props: { slow: { type: Object, required: true } },
  data: () => ({
    place: 0,
    progress: 1,
    sentenceId: newId(),
    still: matchMedia("(prefers-reduced-motion: reduce)").matches,
  }),
  computed: {
    beat() {
      return this.slow.beats[this.place];
    },
    opening() {
      return this.place === 0 ? this.sentenceId : null;
    },
    isLast() {
      return this.place === this.slow.beats.length - 1;
    },
    clock() {
      return clockText(this.slow, this.progress);
    },
    moments() {
      return momentsAt(this.slow, this.beat.name, this.progress, this.still);
    },
  },
  watch: {
    moments: {
      immediate: true,
      handler(moments) {
        this.$emit("moments", moments);
      },
    },
  },
  mounted() {
    this.$refs.next.focus({ preventScroll: true });
    const scrollsWithPage = !this.$el.closest(".focused");
    if (scrollsWithPage && matchMedia("(max-width: 600px)").matches) this.$el.scrollIntoView();
  },
  beforeDestroy() {
    cancelAnimationFrame(this.request);
  },
  methods: {
    hold(progress) {
      cancelAnimationFrame(this.request);
      this.progress = progress;
    },
    begin(place) {
      this.place = place;
      const started = performance.now();
      const duration = this.still ? 0 : 1000 * SECONDS[this.beat.name];
      const tick = () => {
        this.hold(duration ? Math.min(1, (performance.now() - started) / duration) : 1);
        if (this.progress < 1) this.request = requestAnimationFrame(tick);
      };
      tick();
    },
  },
};
</script>

<style>
.slow-motion {
  flex: none;
  padding: 0.4em 0.6em;
  background: var(--notice);
  border-radius: 8px;
}
.lab .slow-motion .beats {
  gap: 3px;
}
.lab .slow-motion .ends {
  margin-left: auto;
  flex-wrap: nowrap;
}
.lab .slow-motion .clock {
  flex: 1 1 18em;
  flex-wrap: nowrap;
  margin-left: 0.5em;
  font-variant-numeric: tabular-nums;
}
.slow-motion .clock input {
  flex: 1;
  min-width: 4em;
  accent-color: var(--accent);
}
.slow-motion .clock strong {
  min-width: 10em;
  white-space: nowrap;
}
.lab.lab .slow-motion p {
  margin: 0.25em 0 0;
  font-size: 1.15em;
  font-weight: 600;
}
@media (max-width: 900px) {
  .lab .slow-motion .clock {
    order: 1;
    flex-basis: 100%;
    margin: 0;
  }
}
@media (max-width: 600px) {
  /* Next stays where it is, whatever the length of a beat's name. */
  .lab .slow-motion .beats {
    flex: 1 1 0;
    flex-wrap: nowrap;
    min-width: 0;
  }
  .lab .slow-motion .beats button {
    padding: 0 0.5em;
  }
  .slow-motion .beats [aria-pressed="true"] {
    flex: 1;
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .slow-motion .beats [aria-pressed="false"] span {
    display: none;
  }
  .lab.lab .slow-motion p {
    font-size: 1em;
  }
}
</style>
