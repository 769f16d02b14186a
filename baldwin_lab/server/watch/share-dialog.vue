<!-- Ways to take a run away: its link, its command and its statistics. -->
<template>
  <div
    class="share-dialog"
    @click.self="$emit('close')"
    @keydown.esc="$emit('close')"
    @keydown.tab="keepFocus"
  >
    <div tabindex="-1" role="dialog" aria-modal="true" aria-label="Share or save this run">
      <h2>Share or save this run</h2>
      <div v-for="(item, i) in items" :key="i" class="item">
        <label>
          {{ item.label }}
          <textarea ref="texts" readonly rows="2" :value="item.text"></textarea>
        </label>
        <button @click="copy(i, $event)">
          {{ copied === i ? "Copied" : "Copy" }} <span class="unseen">{{ item.label }}</span>
        </button>
      </div>
      <span class="unseen" role="status">{{ news }}</span>
      <p class="muted">
        Add <code>--out run.csv</code> to a command to save its statistics. The ↓ on a view or a
        chart saves it as a picture.
      </p>
      <p v-if="furthest < setup.generations" class="so-far">
        The statistics hold only the generations so far: 0 to {{ furthest }}, of
        {{ setup.generations }}. Play to the end for all of them.
      </p>
      <div class="inline">
        <button class="lead" data-once @click="$emit('download')">Download statistics (CSV)</button>
        <button @click="$emit('close')">Close</button>
      </div>
    </div>
  </div>
</template>

<script>
import { last } from "../shared/lists.js";

export default {
  props: {
    setup: { type: Object, required: true },
    address: { type: String, required: true },
    furthest: { type: Number, required: true }, // the last generation so far
  },
  data: () => ({ copied: null }),
  computed: {
    news() {
      return this.copied === null ? "" : `${this.items[this.copied].label} is on the clipboard.`;
    },
    items() {
      const { commands, populations } = this.setup;
      const labels = populations.map(({ letter, name }) => `Command for ${letter}: ${name}`);
      if (commands.length === 1) labels[0] = "Command that gives the same run";
      return [
        { label: "Link that replays it", text: this.address },
        ...commands.map((text, place) => ({ label: labels[place], text })),
      ];
    },
  },
  // iOS 15 has no <dialog>, which would look after the focus.
  mounted() {
    this.opener = document.activeElement;
    this.$el.querySelector("button").focus();
  },
  beforeDestroy() {
    this.$nextTick(() => this.opener.focus()); // a screen reader ignores it while this is modal
  },
  methods: {
    keepFocus(event) {
      const stops = [...this.$el.querySelectorAll("textarea, button")];
      if (event.shiftKey) stops.reverse();
      if (event.target !== last(stops)) return;
      event.preventDefault();
      stops[0].focus();
    },
    copy(i, { currentTarget: button }) {
      // navigator.clipboard exists only on https and localhost, and a class is on neither.
      this.$refs.texts[i].select();
      if (document.execCommand("copy")) this.copied = i;
      button.focus();
    },
  },
};
</script>

<style>
.share-dialog {
  position: fixed;
  inset: 0;
  z-index: 5;
  display: flex;
  overflow-y: auto;
  background: #0003;
}
.share-dialog > div {
  position: relative;
  width: 45.7em;
  max-width: 94vw;
  margin: auto;
  padding: 16px;
  background: var(--paper);
  border: 1px solid var(--border);
  border-radius: 8px;
}
.share-dialog .item {
  display: flex;
  align-items: flex-end;
  gap: 8px;
  margin-bottom: 10px;
}
.share-dialog label {
  flex: 1;
  font-weight: 600;
}
.lab .share-dialog textarea {
  display: block;
  width: 100%;
  font:
    0.93em ui-monospace,
    monospace;
}
.share-dialog .so-far {
  padding: 0.2em 0.5em;
  background: var(--notice);
}
</style>
