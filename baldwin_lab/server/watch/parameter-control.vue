<!-- The control for one parameter. Python checks what is typed. -->
<template>
  <div class="parameter-control">
    <label>
      <span>{{ control.name.replaceAll("_", " ") }}</span>
      <select v-if="control.kind === 'choice'" v-model="draft" :name="control.name" :aria-invalid="!!error" @change="commit">
        <option v-if="control.value === null" value="" disabled>(differs)</option>
        <option v-for="choice in control.choices" :key="choice" :value="choice">{{ choice || "none" }}</option>
      </select>
      <input v-else type="text" v-model="draft" :name="control.name" maxlength="2000" autocomplete="off" autocapitalize="off"
             :aria-invalid="!!error" :placeholder="control.value === null ? '(differs)' : ''" @change="commit">
    </label>
    <input v-if="slides" type="range" :min="control.low" :max="control.high" :step="control.kind === 'int' ? 1 : 'any'"
           :value="draft" :aria-label="control.name.replaceAll('_', ' ') + ', slider'" @input="slide(+$event.target.value)" @change="commit">
    <small v-if="error" class="problem">{{ error }}</small>
    <small v-else class="muted">{{ control.help }} {{ control.allowed }}</small>
    <small v-if="control.needs" class="idle">It does nothing here: it needs {{ control.needs }}.</small>
  </div>
</template>

<script>
module.exports = {
  props: ["control", "error"],
  data: () => ({ draft: "" }),
  computed: {
    slides() { return this.control.low != null && this.control.high != null && this.control.high - this.control.low <= 130; },
    value() { return this.control.value === null ? "" : String(this.control.value); },
  },
  watch: {
    control() { if (!this.$el.contains(document.activeElement)) this.draft = this.value; },
    value: { immediate: true, handler(value) { this.draft = value; } },
  },
  methods: {
    slide(value) {
      const { low, high, kind } = this.control, places = kind === "int" ? 0 : Math.ceil(Math.log10(100 / (high - low)));
      this.draft = String(Math.max(low, Math.min(high, +value.toFixed(Math.max(0, places)))));
    },
    commit() { this.$emit("edit", this.draft); },
  },
};
</script>

<style>
.parameter-control { padding: 5px 0; border-top: 1px solid var(--line); }
.parameter-control label { display: flex; justify-content: space-between; align-items: center; gap: 6px; font-weight: 600; overflow-wrap: anywhere; }
.lab .parameter-control label > :last-child { flex: none; width: 116px; font-weight: 400; }
@media (pointer: fine) { .lab .parameter-control label > :last-child { min-height: 24px; padding-block: 0; } }
.lab .parameter-control [aria-invalid] { border: 2px solid var(--error); }
.parameter-control input[type="range"] { display: block; width: 100%; margin: 2px 0 0; accent-color: var(--accent); }
.parameter-control small { display: block; font-size: 12px; line-height: 1.25; }
.parameter-control .idle { margin-top: 2px; font-style: italic; color: var(--caution); }
</style>
