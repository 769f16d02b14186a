<!-- The populations side by side, under the world that they share. -->
<template>
  <div class="run-world" :class="{ shaken }">
    <div class="inline world">
      <template v-if="frame.target">
        <strong>Target</strong>
        <genome-strip :text="frame.target" plain :marked="change ? change.flipped : []"></genome-strip>
      </template>
      <strong v-else>{{ setup.landscape === "nk" ? "NK landscape, K = " + k : "Your own landscape" }}</strong>
      <span class="news" role="status">{{ news }}</span>
    </div>
    <div class="populations">
      <section v-for="(population, place) in setup.populations" :key="place">
        <h3 :style="several && { borderBottom: '3px solid ' + population.colour }" :title="population.name">
          <span class="name">{{ several ? population.letter + " · " : "" }}{{ population.name }}</span>
          <span class="muted score" title="Mean fitness"><span>mean fitness</span> <b>{{ fitness(place) }}</b></span>
        </h3>
        <div v-if="setup.populations.some(each => each.copies)" class="demonstrator muted">
          <template v-if="frame.pictures[place].demonstrator">
            <span title="The demonstrator: the phenotype that this generation could copy">Demonstrator</span>
            <genome-strip :text="frame.pictures[place].demonstrator" :target="frame.target"></genome-strip>
          </template>
          <span v-else>{{ !population.copies ? "These never copy" : population.oneDemonstrator ? "No demonstrator yet" : "Demonstrators differ: click an agent to see its own" }}</span>
        </div>
        <agent-grid :picture="frame.pictures[place]" :target="frame.target" @pick="$emit('pick', place, $event)"
                    :chosen="life && life.population === place && life.generation === frame.generation ? life.row : null"></agent-grid>
      </section>
    </div>
    <ul class="key" aria-label="Key">
      <li>Each row:</li>
      <li v-for="[label, colour] in key" :key="label"><i :style="{ background: colour }"></i>{{ label }}</li>
    </ul>
  </div>
</template>

<script>
module.exports = {
  inject: ["lab"],
  props: ["setup", "frame", "history", "life", "show"],
  data: () => ({ lingering: false }),
  computed: {
    several() { return this.setup.populations.length > 1; },
    change() { return this.frame.lastChange; },
    changedAt() { return this.change && this.change.generation; },
    shaken() { return !!this.change && (this.lingering || this.changedAt === this.frame.generation); },
    k() { return this.history[0].current_k[this.frame.generation]; },
    news() {
      if (!this.change) return "";
      const count = this.change.flipped.length;
      const what = count ? `${count} ${count === 1 ? "bit" : "bits"} flipped` : "a new landscape";
      return `World changed in generation ${this.changedAt}: ${what}`;
    },
    key() {
      const { right, wrong, plastic, one, zero, modes, fitness } = this.lab.colours;
      const fixed = this.show === "genotype" ? "fixed " : "";
      const alleles = this.frame.target ? [[fixed + "right", right], [fixed + "wrong", wrong]] : [[fixed + "0", zero], [fixed + "1", one]];
      const some = test => this.setup.populations.some(test), learns = some(each => each.learner !== "none");
      return [
        ...alleles,
        learns && [fixed ? "plastic ?" : "still ?", plastic],
        learns && ["guesses", modes[1]],
        some(each => each.copies) && ["copies", modes[2]],
        some(each => each.learner === "none" || each.own) && ["does not learn", modes[0]],
        ["fitness bar", fitness],
      ].filter(Boolean);
    },
  },
  watch: {
    // The alert stays long enough to be seen at any speed, and so never flickers.
    changedAt() {
      this.lingering = true;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => { this.lingering = false; }, 900);
    },
  },
  methods: {
    fitness(place) { return this.history[place].mean_fitness[this.frame.generation].toFixed(this.frame.target ? 2 : 3); },
  },
};
</script>

<style>
.run-world { display: flex; flex-direction: column; gap: 3px; flex: 1; min-height: 230px; padding: 3px 6px; border: 3px solid transparent; border-radius: 6px; outline: 1px solid var(--line); outline-offset: -1px; }
.run-world.shaken { border-color: #6b3fa0; }
.run-world .world { flex: none; flex-wrap: nowrap; height: 24px; white-space: nowrap; }
.run-world .world .genome-strip { flex: 0 3 340px; min-width: 160px; }
.run-world .news { overflow: hidden; text-overflow: ellipsis; margin-left: auto; padding: 1px 8px; border-radius: 4px; color: var(--muted); }
.run-world.shaken .news { background: #6b3fa0; color: #fff; font-weight: 600; }
.run-world .populations { display: flex; gap: 14px; flex: 1; min-height: 0; }
.run-world section { display: flex; flex-direction: column; gap: 3px; flex: 1 1 0; min-width: 0; container-type: inline-size; }
.run-world h3 { display: flex; justify-content: space-between; gap: 8px; white-space: nowrap; overflow: hidden; flex: none; }
.run-world h3 .name { overflow: hidden; text-overflow: ellipsis; }
.run-world .score { font-weight: 400; font-variant-numeric: tabular-nums; }
@container (max-width: 440px) { .run-world .score span { display: none; } }
@container (max-width: 260px) { .run-world .demonstrator span[title] { display: none; } .run-world h3 .name { font-size: 12px; } }
.run-world .demonstrator { display: flex; gap: 6px; height: 18px; font-size: 12px; white-space: nowrap; overflow: hidden; flex: none; }
.run-world .demonstrator .genome-strip { flex: 0 1 340px; color: var(--ink); }
.lab .run-world .key { display: flex; flex-wrap: wrap; gap: 0 12px; margin: 0; padding: 0; list-style: none; font-size: 12px; }
.run-world .key i { display: inline-block; width: 11px; height: 11px; margin-right: 4px; vertical-align: -1px; }
@media (max-width: 900px) { .run-world { flex: none; height: 460px; } }
</style>
