<!-- The Watch page: a few questions, a run, and everything that steers it. -->
<template>
  <main
    class="split watch-page"
    :class="{ projector: panel.projector }"
    @pointerdown.capture="finishTyping"
    @click.capture="ignoreSlip"
  >
    <h1 class="unseen">Watch</h1>
    <run-view endless :charts-closed="panel.projector" @ready="begin" @answer="take">
      <template v-if="setup" #above>
        <div class="inline top">
          <nav class="inline questions" :class="{ asked: setup.question }" aria-label="Questions">
            <button
              v-for="(title, name) in setup.questions"
              :key="name"
              :aria-pressed="String(name === setup.question)"
              data-once
              @click="ask(name)"
            >
              {{ title }}
            </button>
          </nav>
          <span class="inline">
            <button
              v-if="panel.projector && setup.question"
              class="quiet"
              data-once
              @click="askNext"
            >
              Next question
            </button>
            <button class="quiet" :aria-expanded="String(panel.settings)" @click="toggleSettings">
              Settings
            </button>
            <button class="quiet" @click="sharing = true">Share</button>
            <button class="quiet for-wide-screens" @click="toggleProjector">
              {{ panel.projector ? "Leave projector" : "Projector" }}
            </button>
          </span>
        </div>
        <p v-if="hasLuckyHit" class="intro luck" role="alert">
          The non-learners have hit the target by pure luck. Within 50 generations, that happens in
          about one run in twenty.
          <button class="quiet in-text" @click="tryAgain">Try another run</button>
        </p>
        <p v-else class="intro">{{ setup.intro }}</p>
      </template>
      <template #buttons>
        <button @click="run.send('change_world')">Change the world</button>
      </template>
      <template v-if="setup && !setup.mapped" #key="{ view }">
        <button v-if="view === 'map'" class="quiet" @click="ask('map')">
          Compare mixed learners with and without a map
        </button>
      </template>
      <p v-if="setup && setup.remarks.length" class="remarks">{{ setup.remarks.join(" ") }}</p>
      <div v-if="notice" :key="notice.sentence" class="notice message inline" role="alert">
        <span>{{ notice.sentence }} <button class="quiet in-text" @click="undo">Undo</button></span>
        <button class="quiet" aria-label="Dismiss" @click="dismissed = notice">✕</button>
      </div>
    </run-view>
    <run-settings
      v-if="setup"
      v-show="panel.settings"
      ref="settings"
      :setup="setup"
      :run="run"
      :from-now.sync="panel.fromNow"
      :picked.sync="panel.picked"
    ></run-settings>
    <share-dialog
      v-if="sharing"
      :setup="setup"
      :address="address()"
      :furthest="run.frame.furthest"
      @close="sharing = false"
      @download="download"
    ></share-dialog>
  </main>
</template>

<script>
import { saveFile } from "../shared/files.js";
import { tabStorage } from "../shared/storage.js";
import { ignoreSlip } from "../run/double-clicks.js";

const KEPT = "baldwin-lab.watch"; // the run of this tab, for a reload or a visit to another page
const USUAL_LOOK = { view: "hill", colour: "success" };

const fitsSettingsAndLife = () => !matchMedia("(min-width: 901px) and (max-width: 1700px)").matches;

export default {
  inject: ["lab"],
  props: { link: String }, // in a notebook, where the browser's address is left alone
  data: () => ({
    setup: null,
    panel: { settings: false, projector: false, fromNow: false, picked: null },
    sharing: false,
    dismissed: null, // a notice
    hasLuckyHit: false,
  }),
  computed: {
    inNotebook() {
      return typeof this.link === "string";
    },
    notice() {
      const notice = this.setup?.notice;
      return JSON.stringify(notice) === JSON.stringify(this.dismissed) ? null : notice;
    },
  },
  watch: { panel: { deep: true, handler: "keep" } },
  beforeDestroy() {
    removeEventListener("pagehide", this.keep);
    removeEventListener("hashchange", this.followHash);
  },
  methods: {
    ignoreSlip,

    // The run and the address

    async begin(run) {
      this.run = run;
      const { link, hash, generation, panel } = this.placeToOpen();
      const { view, colour } = Object.fromEntries(new URLSearchParams(hash));
      const answer = await run.send("open", { link, view, colour });
      if (generation && !answer.error) await run.goTo(generation);
      Object.assign(this.panel, panel);
      this.hasOpened = true;
      this.keep();
      this.$watch(() => run.playing, this.keep);
      addEventListener("pagehide", this.keep);
      addEventListener("hashchange", this.followHash);
    },
    // What the address says. If that is the run that this tab had, it opens where it was left.
    placeToOpen() {
      const address = this.inNotebook ? this.link : location.search + location.hash;
      const [query, hash = ""] = address.split("#");
      const kept = this.inNotebook ? null : tabStorage.read(KEPT);
      if (kept && query === "") return kept;
      if (kept && query === `?${kept.link}`) return { ...kept, hash };
      return { link: query, hash };
    },
    // A pasted link that differs only in its view does not load the page by itself.
    followHash() {
      if (!this.inNotebook) location.reload();
    },
    hash() {
      const { frame } = this.run;
      const unusual = Object.keys(USUAL_LOOK).filter((name) => frame[name] !== USUAL_LOOK[name]);
      return new URLSearchParams(unusual.map((name) => [name, frame[name]])).toString();
    },
    address() {
      const query = [this.setup.link, this.hash()].filter(Boolean).join("#");
      return this.inNotebook ? query : this.lab.url(`/?${query}`);
    },
    keep() {
      if (this.inNotebook || !this.hasOpened || !this.setup) return;
      if (this.setup.link === this.standIn) return;
      const { link } = this.setup;
      const { generation } = this.run.frame;
      tabStorage.write(KEPT, { link, hash: this.hash(), generation, panel: this.panel });
      if (this.address() === this.written) return;
      this.written = this.address();
      history.replaceState(null, "", this.written);
    },
    take({ setup, frame, life, error }) {
      // While the standard run stands in for a bad link, the address stays, so it can be mended.
      if (setup && error && !this.setup) this.standIn = setup.link;
      if (setup) {
        this.setup = Object.freeze(setup);
        if (!setup.notice) this.dismissed = null;
      }
      if (life && !fitsSettingsAndLife()) this.panel.settings = false;
      if (!frame) return;
      this.hasLuckyHit = this.setup.question === "speed" && this.nonLearnersHaveHit();
      if (setup || !this.run.playing || this.address() !== this.written) this.keep();
    },
    async undo() {
      const { link, generation } = this.notice;
      await this.run.pauseAndSend("reopen", { link });
      await this.run.goTo(generation);
    },

    // Questions

    ask(name) {
      this.run.pauseAndSend("compare", { name });
    },
    askNext() {
      const names = Object.keys(this.setup.questions);
      this.ask(names[(names.indexOf(this.setup.question) + 1) % names.length]);
    },
    // Each of their 51,000 lives has a chance of 1 in 2 ** 20.
    nonLearnersHaveHit() {
      const [, nonLearners] = this.run.history;
      const firstHit = nonLearners.mean_fitness.findIndex((mean) => mean > 1);
      return firstHit >= 0 && firstHit <= this.run.frame.generation;
    },
    async tryAgain() {
      await this.run.pauseAndSend("reseed");
      this.$el.querySelector(".play").focus();
    },

    // Settings and sharing

    toggleSettings() {
      this.panel.settings = !this.panel.settings;
      if (!this.panel.settings) return;
      if (!fitsSettingsAndLife()) this.run.life = null;
      this.$nextTick(() => this.$refs.settings.focus());
    },
    toggleProjector() {
      this.panel.projector = !this.panel.projector;
      this.panel.settings = false;
    },
    // On a phone, a tap on a button leaves the cursor in a box, and what was typed would not be sent.
    finishTyping({ target }) {
      const box = document.activeElement;
      if (box !== target && box.matches('input[type="text"]')) box.blur();
    },
    async download() {
      const { name, csv } = await this.run.send("download");
      if (csv) saveFile(name, csv);
    },
  },
};
</script>

<style>
.lab .watch-page .side {
  border-right: 0;
  border-left: 1px solid var(--line);
}
.lab .watch-page .run-view > .top {
  justify-content: space-between;
  align-items: flex-start;
}
.watch-page .questions {
  flex: 1 1 24em;
  font-size: 0.95em;
}
.lab .watch-page .top .quiet {
  min-height: 2.15em;
}
.watch-page .in-slow-motion .intro {
  display: none;
}
.lab .watch-page .questions button {
  padding: 0.2em 0.6em;
  border-radius: 2em;
}
.lab .watch-page .questions button[aria-pressed="true"] {
  background: var(--ink);
  border-color: var(--ink);
}
.lab .watch-page button[aria-expanded="true"] {
  background: #e4ebf2;
  font-weight: 650;
}
.lab.lab .watch-page .intro {
  margin: 0;
  font-size: 1.07em;
}
.watch-page .luck {
  padding: 0 0.5em;
  background: var(--notice);
  border-radius: 4px;
}
.lab.lab .watch-page .remarks {
  margin: 0;
  font-style: italic;
  color: var(--caution);
}
.watch-page .notice {
  padding: 0.2em 0.7em;
  background: var(--notice);
  border-left: 4px solid var(--orange);
  overflow-wrap: anywhere;
}

/* On a projector the page covers the masthead, the question is the title, and all is in large type. */
.lab .watch-page.projector {
  position: absolute;
  inset: 0;
  overflow-y: auto;
  background: var(--paper);
  font-size: clamp(var(--text) * 16 / 14, min(1.4vw, 2.5vh), 48px);
  line-height: 1.25;
}
.projector .run-view {
  gap: 0.3em;
  padding: 0.3em 0.6em;
}
.projector .questions.asked [aria-pressed="false"] {
  display: none;
}
.lab .watch-page.projector .questions button[aria-pressed="true"] {
  padding: 0;
  font-size: 1.6em;
  font-weight: 600;
  line-height: 1.1;
  color: var(--ink);
  background: none;
  border: 0;
}
.lab .projector .life-card {
  font-size: 0.8em;
}
.projector .run-world .world,
.lab .projector .with-chart .picture-key {
  font-size: 0.85em;
}
/* The introduction and the pictures give way to an opened chart. */
.projector .with-chart .intro:not(.luck) {
  display: none;
}
.lab .projector .with-chart .run-world h3,
.projector .with-chart .run-world .summary {
  font-size: 1em;
}
.lab .projector .run-world .agent-canvas {
  flex-basis: 7em;
}
.lab .projector .run-charts figure {
  height: max(8em, 22vh);
}

@media (max-width: 600px) {
  .lab .watch-page .questions {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: stretch;
    gap: 4px;
    font-size: 0.93em;
    line-height: 1.15;
  }
  .lab .watch-page .questions button {
    padding: 0 0.5em;
    border-radius: 10px;
  }
  .lab.lab .watch-page .intro {
    font-size: 1em;
    line-height: 1.3;
  }
  .lab .watch-page .run-view > .top {
    gap: 0;
  }
}
/* A narrow window with a mouse may be a wide screen, zoomed in. */
@media (max-width: 600px) and (pointer: coarse) {
  .watch-page:not(.projector) .for-wide-screens {
    display: none;
  }
}
</style>
