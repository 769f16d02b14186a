<!-- The control for one parameter. Python checks what is typed. -->
<template>
  <div class="parameter-control">
    <label>
      <span>{{ control.name.replaceAll("_", " ") }}</span>
      <select v-if="control.kind === 'choice'" v-model="draft" :name="control.name" :aria-invalid="!!error" @change="commit">
        <option v-if="control.value === null" value="" disabled>(differs)</option>
        <option v-for="choice in control.choices" :key="choice" :value="choice">{{ choice }}</option>
      </select>
      <input v-else type="text" v-model="draft" :name="control.name" maxlength="2000" autocomplete="off" :aria-invalid="!!error"
             :placeholder="control.value === null ? '(differs)' : ''" @change="commit">
    </label>
    <input v-if="slides" type="range" :min="control.kind === 'int' ? control.low : 0" :max="control.high" :step="control.kind === 'int' ? 1 : 0.005"
           :value="draft" :aria-label="control.name.replaceAll('_', ' ') + ', slider'" @input="draft = $event.target.value" @change="commit">
    <small v-if="error" class="problem">{{ error }}</small>
    <small v-else class="muted">{{ control.help }}</small>
  </div>
</template>

<script>
module.exports = {
  props: ["control", "error"],
  data: () => ({ draft: "" }),
  computed: {
    slides() { return this.control.high !== null && this.control.high - this.control.low <= 130; },
  },
  watch: {
    control: { immediate: true, handler({ value }) { this.draft = value === null ? "" : String(value); } },
  },
  methods: {
    commit() { this.$emit("edit", this.draft); },
  },
};
</script>

<style>
.parameter-control { padding: 5px 0; border-top: 1px solid var(--line); }
.parameter-control label { display: flex; justify-content: space-between; align-items: center; gap: 6px; font-weight: 600; }
.lab .parameter-control label > :last-child { flex: none; width: 116px; font-weight: 400; }
@media (pointer: fine) { .lab .parameter-control label > :last-child { min-height: 24px; padding-block: 0; } }
.lab .parameter-control [aria-invalid] { border: 2px solid #b3400a; }
.parameter-control input[type="range"] { display: block; width: 100%; margin: 2px 0 0; accent-color: var(--accent); }
.parameter-control small { display: block; font-size: 12px; line-height: 1.25; }
</style>
