<!-- The Watch page: a run, and everything that steers it. -->
<template>
  <div class="split watch-page">
    <run-view endless @ready="begin" @answer="note">
      <template v-slot:buttons>
        <button @click="run.send('change_world')">Change the world</button>
        <button @click="sharing = true">Share</button>
      </template>
      <p v-if="setup" class="intro">{{ intro }} <b>Press Play, or click an agent to read its life.</b></p>
    </run-view>
    <aside v-if="setup" class="side" aria-label="Settings">
      <h3><label for="lab-preset">Start from</label></h3>
      <select id="lab-preset" :value="setup.preset" @change="run.send('choose', { preset: $event.target.value })">
        <option v-for="each in setup.presets" :key="each.name" :value="each.name">{{ each.title }}</option>
      </select>
      <p class="muted"><small>{{ setup.presets.find(each => each.name === setup.preset).source }}</small></p>
      <h3>Compare</h3>
      <button v-for="(title, name) in setup.comparisons" :key="name" class="comparison" @click="run.send('compare', { name })">{{ title }}</button>

      <div class="inline scopes">
        <h3>Settings</h3>
        <template v-if="setup.populations.length > 1">
          <button :aria-pressed="String(scope === null)" @click="scope = null">All</button>
          <button v-for="(each, place) in setup.populations" :key="place" :aria-pressed="String(scope === place)"
                  :aria-label="'Population ' + each.letter" @click="scope = place">{{ each.letter }}</button>
        </template>
        <button v-if="scope !== null" key="remove" class="quiet" @click="run.send('remove_population', { population: scope }); scope = null">Remove</button>
        <button v-else-if="setup.populations.length < 3" class="quiet" aria-label="Add a population" @click="add">{{ setup.populations.length > 1 ? "Add" : "Add a population" }}</button>
      </div>
      <p v-if="setup.forced" class="muted forced"><small>You changed the world in generation {{ setup.forced.replaceAll(",", ", ") }}.</small>
        <button class="quiet" @click="run.send('edit', { name: 'forced_changes', value: '' })">Undo</button></p>
      <parameter-control v-for="control in controls.filter(each => !each.rare)" :key="control.name" :control="control"
                         :error="errors[control.name]" @edit="edit(control.name, $event)"></parameter-control>
      <parameter-control :control="seed" :error="errors.seed" @edit="run.send('reseed', { seed: $event })"></parameter-control>
      <p><button @click="run.send('reseed')">New seed</button></p>
      <details>
        <summary>More settings</summary>
        <parameter-control v-for="control in controls.filter(each => each.rare)" :key="control.name" :control="control"
                           :error="errors[control.name]" @edit="edit(control.name, $event)"></parameter-control>
      </details>
    </aside>
    <share-dialog v-if="sharing" :setup="setup" :address="address" @close="sharing = false" @download="download"></share-dialog>
  </div>
</template>

<script>
module.exports = {
  inject: ["lab"],
  props: ["link"],
  data: () => ({ setup: null, scope: null, errors: {}, sharing: false }),
  computed: {
    controls() { return this.scope === null ? this.setup.controls : this.setup.ownControls[this.scope]; },
    seed() {
      return { name: "seed", kind: "text", high: null, value: this.setup.seed, help: "The same seed gives the same run." };
    },
    address() { return this.link === null ? `${location.origin}/?${this.setup.link}` : this.setup.link; },
    intro() {
      const task = this.setup.landscape === "needle"
        ? "Only an agent that matches the target everywhere scores above 1."
        : "Every pattern of 0s and 1s has a fitness of its own.";
      const passed = this.setup.populations.some(each => each.lamarckian)
        ? "Fitter agents have more children. With Lamarckian inheritance, children get what was learned, too."
        : "Fitter agents have more children, who inherit the genes but nothing that was learned.";
      return `Each thin row is one agent. At each place (locus), its gene is either fixed or left open (?) for it to learn. ${task} ${passed}`;
    },
  },
  methods: {
    begin(run) {
      this.run = run;
      run.send("open", { link: this.link === null ? location.search : this.link });
    },
    note(answer) {
      if (answer.about) this.errors = { [answer.about]: answer.error };
      if (!answer.setup) return;
      this.errors = {};
      this.setup = answer.setup;
      if (this.setup.populations.length === 1 || this.scope >= this.setup.populations.length) this.scope = null;
      // After a bad link the address stays, so that it can be mended.
      if (this.link === null && !answer.error) history.replaceState(null, "", this.address);
    },
    async edit(name, value) {
      const answer = await this.run.send("edit", { name, value, population: this.scope });
      if (answer.error) this.errors = { [name]: answer.error };
    },
    async add() {
      const answer = await this.run.send("add_population");
      if (answer.setup) this.scope = this.setup.populations.length - 1;
    },
    async download() {
      const answer = await this.run.send("download");
      if (answer.csv) this.lab.saveFile(`baldwin-lab-${this.setup.seed}.csv`, answer.csv);
    },
  },
};
</script>

<style>
.lab .watch-page .side { order: -1; }
.lab.lab .watch-page .intro { margin: 0; font-size: 13px; }
.watch-page #lab-preset, .watch-page .comparison { display: block; width: 100%; margin-top: 3px; text-align: left; }
.watch-page .scopes { gap: 3px; margin: 10px 0 4px; }
.lab .watch-page .scopes h3 { margin-right: auto; }
.lab .watch-page .scopes button { padding: 0 7px; }
.lab .watch-page input[name="seed"][name] { width: 170px; }
/* Where both would squeeze the run, a life takes the place of the settings. */
@media (min-width: 901px) and (max-width: 1700px) {
  .lab .watch-page { position: relative; }
  .lab .watch-page:has(.life-card) .side { width: 370px; visibility: hidden; }
  .lab .watch-page .life-card { position: absolute; inset: 0 auto 0 0; border-width: 0 1px 0 0; border-radius: 0; }
}
@media (max-width: 900px) { .lab .watch-page .side { order: 0; } }
</style>
