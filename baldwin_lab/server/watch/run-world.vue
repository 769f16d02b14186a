<!-- The populations side by side, in one view, under the world that they share. -->
<template>
  <div class="run-world" :class="[{ shaken }, 'in-' + frame.view]">
    <div class="inline world">
      <span class="inline views" role="group" aria-label="View">
        <button v-for="(title, view) in { hill: 'Hill', map: 'Map', genes: 'Genes' }" :key="view" :disabled="!!moments && view === 'genes'"
                :aria-pressed="String(frame.view === view)" @click="$emit('look', { view })">{{ title }}</button>
      </span>
      <template v-if="frame.view === 'genes'">
        <select :value="frame.show" aria-label="Show" @change="$emit('look', { show: $event.target.value })">
          <option value="genotype">As born (genotype)</option>
          <option value="phenotype">After learning (phenotype)</option>
        </select>
        <select :value="frame.sort" aria-label="Sort" @change="$emit('look', { sort: $event.target.value })">
          <option v-for="each in ['fitness', 'mode', 'similarity']" :key="each" :value="each">Sort by {{ each }}</option>
        </select>
      </template>
      <select v-else-if="!moments && !frame.tracing" :value="frame.colour" aria-label="Colour by" @change="$emit('look', { colour: $event.target.value })">
        <option v-for="(each, name) in setup.colourings" v-if="name !== 'descent'" :key="name" :value="name">Colour: {{ each.title }}</option>
      </select>
      <span v-if="target" class="inline target">
        <span>Target</span><genome-strip :text="target" plain :marked="change && !early ? change.flipped : []"></genome-strip>
      </span>
      <strong v-else>{{ frame.world }}</strong>
      <span v-if="setup.moves || change" class="news" role="status">{{ news }}</span>
    </div>
    <div class="populations">
      <section v-for="(population, place) in setup.populations" :key="place">
        <header :style="{ borderColor: several ? population.colour : 'transparent' }">
          <h3>{{ several ? population.letter + " · " : "" }}{{ population.name }}</h3>
          <span class="summary">{{ moments ? moments[place].summary : frame.pictures[place].summary }}</span>
        </header>
        <div v-if="frame.view === 'genes' && setup.populations.some(each => each.copies)" class="demonstrator muted">
          <template v-if="frame.pictures[place].demonstrator">
            <span title="The phenotype that this generation could copy">Demonstrator</span>
            <genome-strip :text="frame.pictures[place].demonstrator" :target="frame.target"></genome-strip>
          </template>
          <span v-else>{{ population.copies ? "Pick an agent to see its demonstrator" : "These never copy" }}</span>
        </div>
        <agent-grid v-if="frame.view === 'genes'" v-bind="shared(place)" :target="frame.target" @pick="$emit('pick', place, $event)"></agent-grid>
        <agent-hill v-else-if="frame.view === 'hill'" v-bind="shared(place)" :palette="palette" :range="range"
                    :moment="moments && moments[place]" @pick="$emit('pick', place, $event)"></agent-hill>
        <template v-else>
          <agent-map v-bind="shared(place)" :palette="palette" :moment="moments && moments[place]"
                     :neighbours="chosen(place) === null ? null : life.neighbours" @pick="$emit('pick', place, $event)"></agent-map>
          <small class="muted places">{{ frame.pictures[place].places }}</small>
        </template>
      </section>
    </div>
    <div v-if="frame.tracing && !moments" class="lineages">
      <p v-for="({ lineage }, place) in frame.pictures" :key="place" :class="{ descent: lineage }">{{ lineage && several ? setup.populations[place].letter + " · " : "" }}{{ lineage }}</p>
    </div>
    <ul class="key" aria-label="Key">
      <li v-for="each in key" :key="each.label"><i :class="each.shape" :style="{ background: each.colour, opacity: each.faint && frame.view === 'map' ? 0.35 : 1 }"></i>{{ each.label }}</li>
      <li v-if="frame.view !== 'genes' && !moments && frame.colourRange">{{ frame.colourRange[0] }}<i class="ramp" :style="ramp"></i>{{ frame.colourRange[1] }} {{ colouring.title }}</li>
      <li class="muted hint">{{ hint }}</li>
      <li><slot :view="frame.view"></slot></li>
    </ul>
  </div>
</template>

<script>
module.exports = {
  inject: ["lab"],
  props: ["setup", "frame", "life", "moments", "oldTarget"],
  data: () => ({ lingering: false, range: null }),
  computed: {
    several() { return this.setup.populations.length > 1; },
    change() { return this.frame.lastChange; },
    changedAt() { return this.change && this.change.generation; },
    // In slow motion, agents are born before the world changes.
    early() { return !!this.moments && this.moments[0].beat === "born" && this.changedAt === this.frame.generation; },
    target() { return this.early ? this.oldTarget : this.frame.target; },
    shaken() { return !!this.change && !this.early && (this.lingering || this.changedAt === this.frame.generation); },
    news() {
      if (!this.change || this.early) return "";
      const count = this.change.flipped.length;
      return `World changed in generation ${this.changedAt}: ${count ? `${count} ${count === 1 ? "bit" : "bits"} flipped` : "new hills"}`;
    },
    colouring() { return this.setup.colourings[this.moments ? "success" : this.frame.tracing ? "descent" : this.frame.colour]; },
    gradedHill() { return this.frame.view === "hill" && !this.frame.target; },
    palette() { return (this.gradedHill && this.colouring.hillPalette) || this.colouring.palette; },
    ramp() { return { background: `linear-gradient(to right, ${this.colouring.palette.map(each => each.colour)})` }; },
    key() {
      if (this.frame.view !== "genes") {
        const born = this.gradedHill && this.setup.populations.some(each => each.learns);
        const allTraced = !this.moments && this.frame.pictures.every(each => each.descent);
        const unfinished = !!this.moments && this.moments[0].beat !== "parents";
        const entries = new Map(this.palette.slice(allTraced ? -3 : 0).filter(each => each.label).map(each => [each.label, each]));
        return [
          born && { label: "at birth", colour: this.lab.colours.atBirth, shape: "square" },
          ...[...entries.values()].map(each => unfinished && each.waiting ? { ...each, label: each.waiting } : each),
          this.frame.pictures.some(each => each.copying) && { label: "what a good copy gives", shape: "dashes" },
        ].filter(Boolean);
      }
      const { right, wrong, plastic, one, zero, modes, fitness } = this.lab.colours;
      const fixed = this.frame.show === "genotype" ? "fixed " : "";
      const alleles = this.frame.target ? [[fixed + "right", right], [fixed + "wrong", wrong]] : [[fixed + "0", zero], [fixed + "1", one]];
      const some = test => this.setup.populations.some(test), learns = some(each => each.learns);
      return [
        ...alleles,
        learns && [fixed ? "open to learning (?)" : "still ?", plastic],
        learns && ["guesses", modes[1]],
        some(each => each.copies) && ["copies", modes[2]],
        [this.frame.target && learns ? "cannot or does not learn" : "does not learn", modes[0]],
        ["fitness bar", fitness],
      ].filter(Boolean).map(([label, colour]) => ({ label, colour }));
    },
    hint() {
      if (this.frame.view === "genes") return "Each thin row is an agent.";
      if (this.frame.view === "map") return this.life && this.life.neighbours ? "Dots mark the chosen agent’s neighbours." : "Each square is an agent.";
      if (this.frame.target) {
        const hill = this.frame.pictures.some(each => !each.spike) ? " The hill is the mean fitness of a guesser with no wrong gene." : "";
        return `Each dot is an agent, spread a little from its equals.${hill}`;
      }
      return "Each dot is an agent. The hills are five real paths to the peak, a locus at a time.";
    },
  },
  watch: {
    // The alert stays long enough to be seen at any speed, and so never flickers.
    changedAt() {
      this.lingering = this.frame.generation - this.changedAt < 10 && this.frame.generation === this.frame.furthest;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => { this.lingering = false; }, 900);
    },
    // All the populations share one fitness axis, which only grows during a run.
    frame: {
      immediate: true,
      handler({ view, pictures, start }) {
        if (start === 0) this.range = null;
        if (view !== "hill") return;
        const ranges = [...pictures.map(each => each.range), ...this.range ? [this.range] : []];
        const range = [Math.min(...ranges.map(each => each[0])), Math.max(...ranges.map(each => each[1]))];
        if (String(range) !== String(this.range)) this.range = Object.freeze(range);
      },
    },
  },
  methods: {
    chosen(place) {
      const { life } = this;
      return life && life.population === place && life.generation === this.frame.generation ? life.row : null;
    },
    shared(place) { return { picture: this.frame.pictures[place], chosen: this.chosen(place) }; },
  },
};
</script>

<style>
.run-world { display: flex; flex-direction: column; gap: 0.3em; flex: 1 0 auto; padding: 0.3em 0.6em; border: 3px solid transparent; border-radius: 8px; outline: 1px solid var(--line); outline-offset: -1px; }
.run-world.shaken { border-color: var(--change); }
.run-world .world { flex: none; gap: 0.3em 0.8em; }
.run-world .views { gap: 0; flex-wrap: nowrap; }
.lab .run-world .views button { min-width: 4.4em; margin-right: -1px; border-radius: 0; font-weight: 600; }
.lab .run-world .views button:first-child { border-radius: 5px 0 0 5px; }
.lab .run-world .views button:last-child { border-radius: 0 5px 5px 0; }
.run-world .target { flex: 1 1 17em; flex-wrap: nowrap; max-width: 34em; }
.run-world .target .genome-strip { flex: 1; }
/* It keeps its room while it is empty, so that the pictures do not jump at a change. */
.run-world .news { flex: 0 1 26.5em; min-height: 1.7em; margin-left: auto; padding: 0.15em 0.4em; text-align: center; border-radius: 4px; color: var(--muted); }
.run-world.shaken .news { background: var(--change); color: #fff; }
.run-world .populations { display: flex; gap: 1.4em; flex: 1 0 auto; }
.run-world section { display: flex; flex-direction: column; gap: 3px; flex: 1 1 0; min-width: 0; container-type: inline-size; }
.run-world .agent-canvas { flex: 1 0 13em; }
.run-world header { display: flex; justify-content: space-between; align-items: baseline; gap: 0 0.8em; border-bottom: 3px solid; }
.lab .run-world h3 { font-size: 1.2em; overflow-wrap: anywhere; }
.run-world .summary { font-size: 1.1em; font-variant-numeric: tabular-nums; }
@container (max-width: 38em) { .run-world header { flex-direction: column; } .run-world .summary { font-size: 1em; } }
.run-world .lineages { display: flex; gap: 2px 1.4em; }
.lab.lab .run-world .lineages p { flex: 1 1 0; margin: 0; }
.run-world .descent { padding: 0 0.4em; background: var(--notice); border-radius: 4px; font-variant-numeric: tabular-nums; }
.lab .run-world .places { font-size: 0.9em; text-align: center; }
.run-world .demonstrator { display: flex; gap: 6px; min-height: 1.6em; font-size: 0.86em; flex: none; }
.run-world .demonstrator .genome-strip { flex: 1; font-size: 1.16em; color: var(--ink); }
.lab .run-world .key { display: flex; flex-wrap: wrap; align-items: center; gap: 0 1.1em; margin: 0; padding: 0; list-style: none; font-size: 0.95em; }
.run-world .key i { display: inline-block; width: 0.85em; height: 0.85em; margin-right: 0.35em; vertical-align: -0.08em; }
.run-world.in-hill .key i:not(.square, .dashes) { border-radius: 50%; }
.run-world .key i.dashes { width: 1.4em; height: 0; vertical-align: middle; border-top: 2px dashed var(--hillEdge); }
.lab .run-world .key i.ramp { width: 7em; margin-left: 0.35em; border-radius: 0; }
@media (max-width: 900px) { .run-world .agent-canvas { flex-basis: 25em; } .run-world .agent-map { flex-basis: 19em; } }
@media (max-width: 600px) {
  .run-world { padding: 0.3em; }
  .run-world .populations { flex-direction: column; gap: 0.4em; }
  .run-world .lineages { flex-direction: column; }
  .lab.lab .run-world section, .lab.lab .run-world .lineages p { flex: none; }
  .run-world .world { column-gap: 4px; }
  .lab .run-world .views button { min-width: 0; padding: 0 0.7em; }
  .run-world .world select { flex: 1 1 8em; min-width: 0; }
  .lab .run-world .agent-canvas { flex-basis: 14.5em; }
  .run-world .news { flex-grow: 1; }
}
</style>
