<!-- Parameters with their values, as pairs of a name and a text. Bind it with v-model. -->
<template>
  <div class="setting-list">
    <parameter-control
      v-for="([name, text], i) in value"
      :key="i"
      :control="controlOf(name)"
      :value="text"
      :label="(several ? 'Values of ' : 'Value of ') + name + whose"
      :several="several"
      wide
      @input="replace(i, [name, $event])"
    >
      <div class="inline">
        <strong>{{ verb }}</strong>
        <select
          :value="name"
          :aria-label="`${verb} parameter ${i + 1}${whose}`"
          @change="replace(i, newPair($event.target.value))"
        >
          <option v-for="(_, each) in controls" :key="each" :value="each">
            {{ each.replaceAll("_", " ") }}
          </option>
        </select>
        <button class="quiet" :aria-label="'Remove ' + name + whose" @click="replace(i)">✕</button>
      </div>
    </parameter-control>
    <p v-if="value.length < most">
      <button class="quiet" @click="add">+ <slot></slot></button>
    </p>
  </div>
</template>

<script>
export default {
  props: {
    value: { type: Array, required: true },
    controls: { type: Object, required: true }, // by name
    taken: { type: Array, required: true }, // names that a new pair should not start with
    several: Boolean, // each has a list of values
    population: String, // its letter
    most: { type: Number, default: 50 },
  },
  computed: {
    verb() {
      return this.several ? "Vary" : "Set";
    },
    whose() {
      return this.population ? ` in ${this.population}` : "";
    },
  },
  methods: {
    // A form that the tab remembers may name a parameter of code that is no longer loaded.
    controlOf(name) {
      return this.controls[name] ?? { name, kind: "text", needs: "code that is not loaded" };
    },
    newPair(name) {
      return [name, this.several ? "" : String(this.controls[name].value)];
    },
    add() {
      const names = ["population_size", ...Object.keys(this.controls)];
      this.replace(
        this.value.length,
        this.newPair(names.find((name) => !this.taken.includes(name))),
      );
    },
    replace(index, ...pairs) {
      this.$emit("input", [
        ...this.value.slice(0, index),
        ...pairs,
        ...this.value.slice(index + 1),
      ]);
    },
  },
};
</script>

<style>
.setting-list .inline select {
  flex: 1 1 0;
  min-width: 0;
}
</style>
