<!-- The populations side by side, in one view, under the world that they share. -->
<template>
  <div class="run-world" :class="classes">
    <div class="inline world">
      <view-choices
        v-if="!lab.recorded && (!folded || offersPhenotypes)"
        :setup="setup"
        :frame="frame"
        :in-slow-motion="!!moments"
        :folded="folded"
        @look="$emit('look', $event)"
      ></view-choices>
      <span v-if="world.target" class="inline target">
        <span>Target</span>
        <genome-strip :text="world.target" plain :marked="flipped"></genome-strip>
      </span>
      <strong v-else>{{ world.name }}</strong>
      <span v-if="setup.moves || frame.lastChange" class="news">{{ world.news }}</span>
      <span class="picture-tools">
        <button
          class="quiet"
          :aria-label="`Table of the ${viewName}`"
          :aria-expanded="String(showsTables)"
          @click="showsTables = !showsTables"
        >
          Table
        </button>
        <save-picture :label="`Save the ${viewName}`" :words="words" :paint="paint"></save-picture>
      </span>
    </div>
    <value-table v-if="showsTables" :title="words.title" :tables="tables"></value-table>
    <div class="populations">
      <section v-for="(each, place) in words.populations" :key="place">
        <header :style="{ borderColor: several ? each.colour : 'transparent' }">
          <h3>{{ each.heading }}</h3>
          <span class="summary">{{ each.summary }}</span>
        </header>
        <div class="picture">
          <div v-if="each.demonstrator && !folded" class="demonstrator muted">
            <template v-if="frame.pictures[place].demonstrator">
              <span title="The phenotype that this generation could copy">Demonstrator</span>
              <genome-strip
                :text="frame.pictures[place].demonstrator"
                :target="frame.target"
              ></genome-strip>
            </template>
            <span v-else>{{ each.demonstrator }}</span>
          </div>
          <agent-canvas
            :scene="scenes[place]"
            :heading="each.heading"
            :description="descriptions[place]"
            :describe-agent="(row) => describeAgent(place, row)"
            :pickable="!lab.recorded"
            @pick="$emit('pick', place, $event)"
          ></agent-canvas>
          <small v-if="each.places" class="muted places">{{ each.places }}</small>
        </div>
      </section>
    </div>
    <div v-if="frame.tracing" class="lineages">
      <p v-for="(sentence, place) in lineages" :key="place" :class="{ descent: sentence }">
        {{ sentence }}
      </p>
    </div>
    <picture-key class="view-key" :entries="words.key" :caption="hint">
      <li><slot></slot></li>
    </picture-key>
    <span class="unseen" aria-live="polite">{{ announcement }}</span>
  </div>
</template>

<script>
import { paintSideBySide } from "./painting.js";
import { describeAgent, tableOf } from "./view-tables.js";
import { paletteOf, VIEW_NAMES, wordsOf } from "./view-words.js";

const ALERT_MILLISECONDS = 900; // long enough to be seen at any speed, so that it never flickers

export default {
  inject: ["lab"],
  props: {
    setup: { type: Object, required: true },
    frame: { type: Object, required: true },
    life: Object,
    slow: Object,
    moments: Array, // where each population has got to in slow motion
    playing: Boolean,
    folded: Boolean,
    offersPhenotypes: Boolean, // even while it is folded
  },
  data: () => ({ isAlerting: false, runRange: null, showsTables: false }),
  computed: {
    classes() {
      const { folded, hasJustChanged: changed, several, setup } = this;
      const count = `of-${setup.populations.length}`;
      return [`in-${this.frame.view}`, count, { folded, changed, several, still: !setup.moves }];
    },
    several() {
      return this.setup.populations.length > 1;
    },
    viewName() {
      return VIEW_NAMES[this.frame.view];
    },
    look() {
      const { setup, frame, slow, moments } = this;
      return { setup, frame, slow, moments, colours: this.lab.colours };
    },
    words() {
      return Object.freeze(wordsOf(this.look));
    },
    tables() {
      const titled = ({ heading, summary }, place) => ({
        ...tableOf(this.look, place),
        title: `${heading}: ${summary}`,
      });
      return Object.freeze(this.words.populations.map(titled));
    },
    // Nobody can listen to a moving picture, so it is spared the counting.
    descriptions() {
      const isMoving = this.playing || this.moments;
      return this.words.populations.map(({ heading, summary }, place) => {
        const note = isMoving ? "" : this.tables[place].note;
        return `${this.words.title}. ${heading}: ${summary}. ${note}`;
      });
    },
    world() {
      return this.words.world;
    },
    flipped() {
      return this.world.change?.flipped ?? [];
    },
    changedAt() {
      return this.frame.lastChange?.generation;
    },
    hasJustChanged() {
      return !!this.world.change && (this.isAlerting || this.changedAt === this.frame.generation);
    },
    // A screen reader says where a run has stopped, and is quiet while it moves.
    announcement() {
      if (this.playing) return "Playing.";
      if (this.moments) return "";
      const { title, populations } = this.words;
      const summaries = populations.map((each) => `${each.heading}: ${each.summary}`);
      return [title, this.world.news, ...summaries].filter(Boolean).join(". ");
    },
    hint() {
      const { caption } = this.words;
      if (this.lab.recorded || this.folded) return caption;
      const marksNeighbours = this.frame.view === "map" && this.life?.neighbours;
      if (marksNeighbours) return `${caption} Dots mark the chosen agent’s neighbours.`;
      return `${caption} Click an agent to read its life.`;
    },
    // Slow motion also shows the agents as they were born, perhaps on other hills.
    range() {
      const hills = (this.slow?.populations ?? []).flatMap((each) => [each.hill, each.before]);
      return widest([this.runRange, ...hills.map((hill) => hill?.range)]);
    },
    scenes() {
      return this.setup.populations.map((_, place) => this.sceneOf(place));
    },
    lineages() {
      if (this.moments) {
        return ["Slow motion colours agents by what they do. Descendants are lit again after it."];
      }
      const letter = (place) => (this.several ? `${this.setup.populations[place].letter} · ` : "");
      return this.words.populations.map(({ lineage }, place) => lineage && letter(place) + lineage);
    },
  },
  watch: {
    changedAt() {
      const { generation, furthest } = this.frame;
      this.isAlerting = generation - this.changedAt < 10 && generation === furthest;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        this.isAlerting = false;
      }, ALERT_MILLISECONDS);
    },
    // All the populations share one fitness axis, which only grows during a run.
    setup() {
      this.runRange = null;
      this.widenRange();
    },
    frame: { immediate: true, handler: "widenRange" },
  },
  methods: {
    widenRange() {
      this.runRange = widest([this.runRange, ...this.frame.pictures.map((each) => each.range)]);
    },
    sceneOf(place) {
      const { frame, life } = this;
      const hasChosen = life?.population === place && life.generation === frame.generation;
      return Object.freeze({
        view: frame.view,
        picture: frame.pictures[place],
        target: frame.target,
        palette: paletteOf(this.look),
        range: this.range,
        up: frame.pictures.some((each) => each.up === "Score") ? "Score" : "Fitness",
        moment: this.moments?.[place] ?? null,
        chosen: hasChosen ? life.row : null,
        neighbours: hasChosen ? life.neighbours : null,
        colours: this.lab.colours,
      });
    },
    describeAgent(place, row) {
      return describeAgent(this.look, place, row);
    },
    paint(context, room) {
      paintSideBySide(context, room, this.words.populations, this.scenes);
    },
  },
};

// The range that covers all those that are given.
function widest(ranges) {
  const ends = ranges.filter(Boolean).flat();
  return ends.length ? Object.freeze([Math.min(...ends), Math.max(...ends)]) : null;
}
</script>

<style>
.run-world {
  display: flex;
  flex-direction: column;
  gap: 0.3em;
  flex: 1 0 auto;
  padding: 0.3em 0.6em;
  border: 3px solid transparent;
  border-radius: 8px;
  outline: 1px solid var(--line);
  outline-offset: -1px;
}
.run-world.changed {
  border-color: var(--change);
}
.lab .run-world .world {
  position: relative;
  flex: none;
  gap: 0.3em 0.8em;
  padding-right: 5.6em;
}
.lab .run-world .picture-tools {
  position: absolute;
  inset: 0 0 0 auto;
  display: flex;
  align-items: center;
}
.lab .run-world .target {
  flex: 1 1 17em;
  flex-wrap: nowrap;
  max-width: 34em;
}
.run-world .target .genome-strip {
  flex: 1;
}
/* It keeps its room while it is empty, so that the pictures do not jump at a change. */
.run-world .news {
  flex: 0 1 26.5em;
  min-height: 1.7em;
  margin-left: auto;
  padding: 0.15em 0.4em;
  text-align: center;
  border-radius: 4px;
  color: var(--muted);
}
.run-world.changed .news {
  background: var(--change);
  color: #fff;
}
/* The headers share a row, so the pictures line up even if one name takes two lines. */
.run-world .populations {
  display: grid;
  grid: auto 1fr / auto-flow minmax(0, 1fr);
  gap: 3px 1.4em;
  flex: 1 0 auto;
}
.run-world section {
  display: contents;
}
.run-world .picture {
  display: flex;
  flex-direction: column;
  gap: 3px;
}
.run-world .agent-canvas {
  flex: 1 0 13em;
}
/* Whether the summary goes under the name depends on the room, not on its changing text. */
.run-world header {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  align-content: space-between;
  border-bottom: 3px solid;
}
.lab .run-world h3 {
  flex: 99 1 13em;
  font-size: 1.2em;
  overflow-wrap: anywhere;
}
.run-world .summary {
  flex: 1 1 22em;
  font-size: 1.05em;
  font-variant-numeric: tabular-nums;
}
@media (min-width: 1200px) {
  .run-world.of-1:not(.folded) .summary {
    flex-basis: 36em;
  }
}
.run-world .lineages {
  display: flex;
  gap: 2px 1.4em;
}
.lab.lab .run-world .lineages p {
  flex: 1 1 0;
  margin: 0;
}
.run-world .descent {
  padding: 0 0.4em;
  background: var(--notice);
  border-radius: 4px;
  font-variant-numeric: tabular-nums;
}
.lab .run-world .places {
  font-size: 0.9em;
  text-align: center;
}
.run-world .demonstrator {
  display: flex;
  gap: 6px;
  min-height: 1.6em;
  font-size: 0.86em;
  flex: none;
}
.run-world .demonstrator .genome-strip {
  flex: 1;
  font-size: 1.16em;
  color: var(--ink);
}
.run-world.folded .agent-canvas {
  flex-basis: 8em;
}
@media (max-width: 900px) {
  .run-world:not(.folded) .agent-canvas {
    flex-basis: 25em;
  }
  .run-world:not(.folded).in-map .agent-canvas {
    flex-basis: 19em;
  }
}
@media (max-width: 600px) {
  .run-world {
    padding: 0.3em;
  }
  .lab .run-world .world {
    padding-right: 0;
  }
  .lab .run-world .picture-tools {
    position: static;
    margin-left: auto;
  }
  .lab .run-world .target,
  .run-world .news {
    flex: 1 1 17em;
  }
  .run-world:not(.folded) .populations {
    grid: auto-flow auto / minmax(0, 1fr);
  }
  .run-world:not(.folded) .lineages {
    flex-direction: column;
    gap: 0.4em;
  }
  .lab.lab .run-world:not(.folded) .lineages p {
    flex: none;
  }
  .lab .run-world:not(.folded) .populations .agent-canvas {
    flex-basis: 14.5em;
  }

  /* In a lesson's step all the populations stay in sight, so there is less room for words. */
  .run-world.folded {
    padding: 0 2px;
    font-size: var(--small);
    line-height: 1.25;
  }
  .run-world.folded .populations {
    column-gap: 6px;
  }
  .lab .run-world.folded h3 {
    font-size: 1.05em;
  }
  .run-world.folded .summary {
    font-size: 1em;
  }
  .run-world.folded.of-2 .summary {
    min-height: 2.5em;
  }
  .lab .run-world.folded .view-key {
    column-gap: 0.7em;
  }
  .lab .run-world.folded .picture-tools,
  .lab .run-world.folded .value-table,
  .run-world.folded .news,
  .run-world.folded .places,
  .run-world.folded.still:not(.in-genes) .target,
  .run-world.folded.of-3 .summary {
    display: none;
  }
}
</style>
