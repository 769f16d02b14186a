<!--
  The control for one parameter, as controls.py describes it. Values are text, and Python checks them.

  A form binds it with v-model. A page that acts at once listens for `edit`, which comes when the
  user has finished typing or sliding. The slot takes the place of the parameter's name.
-->
<template>
  <div class="parameter-control" :class="{ wide }">
    <component :is="$slots.default ? 'div' : 'label'" class="entry">
      <slot
        ><span>{{ title }}</span></slot
      >
      <select v-if="chooses" v-model="draft" v-bind="attributes" @change="commit">
        <option v-if="!control.choices.includes(draft)" :value="draft" disabled>
          {{ draft || hint }}
        </option>
        <option v-for="choice in control.choices" :key="choice" :value="choice">
          {{ choice || "none" }}
        </option>
      </select>
      <input
        v-else
        v-model="draft"
        v-bind="attributes"
        type="text"
        :maxlength="maxLength"
        autocomplete="off"
        autocapitalize="off"
        :placeholder="hint"
        @input="$emit('input', $event.target.value)"
        @change="commit"
      />
    </component>
    <input
      v-if="slides"
      type="range"
      :min="control.low"
      :max="control.high"
      :step="10 ** -decimals"
      :value="draft || control.low"
      :aria-label="title + ', slider'"
      @input="slide(+$event.target.value)"
      @change="commit"
    />
    <div :id="notesId">
      <small v-if="error" class="problem">{{ error }}</small>
      <small v-else-if="!brief" class="muted">{{ control.help }} {{ advice }}</small>
      <small v-if="control.needs" class="idle"
        >It does nothing here: it needs {{ control.needs }}.</small
      >
    </div>
  </div>
</template>

<script>
import { newId } from "./ids.js";

const WIDEST_SLIDER = 130; // from low to high. In a wider range, a slider skips too many values.

export default {
  props: {
    control: { type: Object, required: true },
    value: String, // in place of the control's own
    label: String, // in place of the parameter's name
    error: String,
    several: Boolean, // it takes a list of values
    wide: Boolean, // the box stands under the name
    brief: Boolean, // without its help
    maxLength: { type: Number, default: 2000 },
  },
  data: () => ({ draft: "", notesId: newId() }),
  computed: {
    title() {
      return this.label ?? this.control.name.replaceAll("_", " ");
    },
    attributes() {
      return {
        name: this.control.name,
        "aria-label": this.title,
        "aria-describedby": this.notesId,
        "aria-invalid": !!this.error,
      };
    },
    text() {
      return String(this.value ?? this.control.value ?? "");
    },
    hint() {
      if (this.several) return "Values, with commas between";
      return this.value === undefined && this.control.value === null ? "(differs)" : "";
    },
    chooses() {
      return this.control.kind === "choice" && !this.several;
    },
    slides() {
      const { low, high } = this.control;
      return !this.several && low != null && high != null && high - low <= WIDEST_SLIDER;
    },
    // A slider has a hundred steps or more. With no step, an arrow key in Firefox would add 1.
    decimals() {
      const { low, high, kind } = this.control;
      return kind === "int" ? 0 : Math.max(0, Math.ceil(Math.log10(100 / (high - low))));
    },
    advice() {
      const { kind, choices, allowed = "" } = this.control;
      if (!this.several) return allowed;
      if (kind === "choice") return `Any of ${choices.filter(Boolean).join(", ")}.`;
      return kind === "text" ? `${allowed} Put ; between the lists that you compare.` : allowed;
    },
  },
  watch: {
    text: {
      immediate: true,
      handler(text) {
        this.draft = text;
      },
    },
    // The box shows the value in use, unless the user is still typing in it.
    control({ once }) {
      if (once || !this.$el.contains(document.activeElement)) this.draft = this.text;
    },
    // A refused value never stays without its error.
    error(error) {
      if (!error) this.draft = this.text;
    },
  },
  methods: {
    slide(value) {
      const { low, high } = this.control;
      const rounded = Number(value.toFixed(this.decimals));
      this.draft = String(Math.max(low, Math.min(high, rounded)));
    },
    commit() {
      this.$emit("input", this.draft);
      this.$emit("edit", this.draft);
    },
  },
};
</script>

<style>
.parameter-control {
  padding: 5px 0;
  border-top: 1px solid var(--line);
}
.parameter-control .entry {
  display: flex;
  justify-content: space-between;
  align-items: center;
  gap: 6px;
  font-weight: 600;
  overflow-wrap: anywhere;
}
.lab .parameter-control .entry > :last-child {
  flex: none;
  width: 8.3em;
  font-weight: 400;
}
.parameter-control.wide .entry {
  flex-direction: column;
  align-items: stretch;
  gap: 4px;
  margin-bottom: 2px;
}
.lab .parameter-control.wide .entry > :last-child {
  width: 100%;
}
@media (pointer: fine) {
  .lab .parameter-control:not(.wide) .entry > :last-child {
    min-height: 24px;
    padding-block: 0;
  }
}
.lab .parameter-control [aria-invalid] {
  border: 2px solid var(--error);
}
.parameter-control input[type="range"] {
  display: block;
  width: 100%;
  margin: 2px 0 0;
  accent-color: var(--accent);
}
.parameter-control small {
  display: block;
  font-size: var(--small);
  line-height: 1.25;
}
.parameter-control .idle {
  margin-top: 2px;
  font-style: italic;
  color: var(--caution);
}
</style>
