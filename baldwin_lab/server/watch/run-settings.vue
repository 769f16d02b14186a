<!-- The settings of a run: for all its populations or one, and from the start or from now on. -->
<template>
  <aside class="side run-settings" aria-label="Settings">
    <h2 class="unseen">Set up the run</h2>
    <h3><label for="lab-preset">Start from</label></h3>
    <select id="lab-preset" ref="preset" :value="setup.preset" @change="choosePreset">
      <option v-for="each in setup.presets" :key="each.name" :value="each.name">
        {{ each.title }}
      </option>
    </select>
    <p class="muted">
      <small>{{ source }}</small>
    </p>
    <h3>Compare</h3>
    <button
      v-for="(title, name) in setup.comparisons"
      :key="name"
      class="comparison"
      data-once
      @click="run.send('compare', { name })"
    >
      {{ title }}
    </button>

    <div class="inline scopes">
      <h3>Settings</h3>
      <template v-if="several">
        <button :aria-pressed="String(scope === null)" @click="pick(null)">All</button>
        <button
          v-for="(each, place) in setup.populations"
          :key="place"
          :aria-pressed="String(scope === place)"
          :aria-label="'Population ' + each.letter"
          @click="pick(place)"
        >
          {{ each.letter }}
        </button>
      </template>
      <button v-if="scope !== null" key="remove" class="quiet" @click="removePopulation">
        Remove
      </button>
      <button
        v-else-if="setup.populations.length < 3"
        class="quiet"
        aria-label="Add a population"
        data-once
        @click="addPopulation"
      >
        {{ several ? "Add" : "Add a population" }}
      </button>
    </div>
    <div class="when" role="group" aria-label="When a change applies">
      <button :aria-pressed="String(!fromNow)" @click="$emit('update:fromNow', false)">
        From the start
      </button>
      <button :aria-pressed="String(fromNow)" @click="$emit('update:fromNow', true)">
        From now on
      </button>
    </div>
    <p class="muted">
      <small v-if="fromNow">
        A change applies from the next generation, and the run goes on. Settings that cannot change
        during a run are not shown.
      </small>
      <small v-else>A change starts the run again, with the same seed.</small>
    </p>
    <ul v-if="setup.changes.length" class="changes" aria-label="Changes during the run">
      <li v-for="change in setup.changes" :key="change.sentence" class="muted">
        <small>{{ change.sentence }}</small>
        <button
          class="quiet"
          :aria-label="'Remove: ' + change.sentence"
          data-once
          @click="remove(change)"
        >
          Remove
        </button>
      </li>
    </ul>
    <parameter-control
      v-for="control in controls.filter((each) => !each.rare)"
      :key="control.name"
      :control="control"
      :error="errors[control.name]"
      @edit="edit(control.name, $event)"
    ></parameter-control>
    <template v-if="!fromNow">
      <parameter-control
        :control="seed"
        :error="errors.seed"
        @edit="submit('seed', 'reseed', { seed: $event })"
      ></parameter-control>
      <p><button data-once @click="run.send('reseed')">New seed</button></p>
    </template>
    <details>
      <summary>More settings</summary>
      <parameter-control
        v-for="control in controls.filter((each) => each.rare)"
        :key="control.name"
        :control="control"
        :error="errors[control.name]"
        @edit="edit(control.name, $event)"
      ></parameter-control>
    </details>
  </aside>
</template>

<script>
export default {
  props: {
    setup: { type: Object, required: true },
    run: { type: Object, required: true }, // the run-view
    // The page keeps these two over a reload.
    fromNow: Boolean,
    picked: Number, // a population, or null for all
  },
  data: () => ({ errors: {} }), // by parameter, for as long as its box holds the refused value
  computed: {
    several() {
      return this.setup.populations.length > 1;
    },
    scope() {
      return this.several && this.setup.populations[this.picked] ? this.picked : null;
    },
    source() {
      return this.setup.presets.find((each) => each.name === this.setup.preset).source;
    },
    controls() {
      const { all, each } = (this.fromNow && this.setup.controlsNow) || this.setup.controls;
      const controls = this.scope === null ? all : each[this.scope];
      if (!this.fromNow) return controls;
      const changeable = controls.filter((control) => control.changeable);
      return changeable.map((control) => (control.once ? { ...control, value: "" } : control));
    },
    seed() {
      const help = "The same seed gives the same run.";
      return { name: "seed", kind: "text", value: this.setup.seed, help };
    },
  },
  watch: {
    controls() {
      this.errors = {};
    },
  },
  methods: {
    focus() {
      this.$refs.preset.focus();
    },
    pick(population) {
      this.$emit("update:picked", population);
    },
    edit(name, value) {
      const command = this.fromNow ? "intervene" : "edit";
      this.submit(name, command, { name, value, population: this.scope });
    },
    async submit(name, command, args) {
      const { error } = await this.run.send(command, args);
      this.errors = { ...this.errors, [name]: error };
    },
    remove({ generation, name, population }) {
      this.run.send("remove_change", { generation, name, population });
    },
    async choosePreset({ target }) {
      await this.run.send("choose", { preset: target.value });
      target.value = this.setup.preset; // in case it was refused
    },
    async addPopulation() {
      const answer = await this.run.send("add_population");
      if (answer.setup) this.pick(answer.setup.populations.length - 1);
    },
    removePopulation() {
      this.run.send("remove_population", { population: this.scope });
      this.pick(null);
    },
  },
};
</script>

<style>
.lab .run-settings {
  font-size: var(--text);
}
.run-settings p {
  line-height: 1.2;
}
.run-settings #lab-preset,
.run-settings .comparison {
  display: block;
  width: 100%;
  margin-top: 3px;
  text-align: left;
}
.lab .run-settings .scopes {
  gap: 3px;
  margin: 10px 0 4px;
}
.lab .run-settings .scopes h3 {
  margin-right: auto;
}
.lab .run-settings .scopes button {
  padding: 0 7px;
}
.run-settings .when {
  display: flex;
  gap: 3px;
}
.lab .run-settings .when button {
  flex: 1;
  padding: 0;
}
.lab .run-settings input[name="seed"][name] {
  width: 12.15em;
}
.lab .run-settings .changes {
  max-height: 11em;
  margin-bottom: 6px;
  padding: 0;
  overflow-y: auto;
  line-height: 1.2;
}
.run-settings .changes li {
  display: flex;
  justify-content: space-between;
  align-items: center;
}
</style>
