<!-- The frame around every page, and `lab.ask`, by which a page sends Python a command. -->
<template>
  <div class="lab" :class="{ embedded: link !== null }" :style="variables">
    <header v-if="menu" class="masthead">
      <strong>Baldwin Lab</strong>
      <nav aria-label="Pages">
        <a
          v-for="(label, path) in menu"
          :key="path"
          :href="root + path"
          :aria-current="root + path === here ? 'page' : null"
          >{{ label }}</a
        >
      </nav>
      <span class="motto">How learning guides evolution</span>
    </header>
    <component :is="page" :link="link"></component>
  </div>
</template>

<script>
import { commandQueue } from "./commands.js";
import { followHeading, passFocusOn } from "./focus.js";

export default {
  provide() {
    return {
      lab: {
        ask: commandQueue(this.transport),
        recorded: this.transport.recorded === true, // in a homework file, which has no live model
        joinAsTeacher: (token) => this.transport.joinAsTeacher?.(token),
        url: (path) => location.origin + this.root + path,
        colours: this.colours,
      },
    };
  },
  props: {
    page: { type: String, required: true }, // the name of its component
    transport: { type: Object, required: true }, // see commands.js
    colours: { type: Object, required: true },
    menu: Object, // the label of each page's path
    root: { type: String, default: "" }, // the path under which a proxy shows the site
    link: { type: String, default: null }, // in a notebook, where the address is left alone
  },
  computed: {
    here: () => location.pathname,
    variables() {
      const colours = Object.entries(this.colours);
      return Object.fromEntries(colours.map(([name, value]) => [`--${name}`, value]));
    },
  },
  mounted() {
    const label = this.menu?.[this.here.slice(this.root.length)];
    this.pageTitle = label ? `${label} · Baldwin Lab` : document.title;
    this.observers = [passFocusOn(this.$el)];
    const inNotebook = this.link !== null; // whose title and focus are its own
    if (!inNotebook) this.observers.push(followHeading(this.$el, this.setTitle));
  },
  beforeDestroy() {
    for (const observer of this.observers) observer.disconnect();
  },
  methods: {
    // Each step has a title of its own, for the tab, the history and a screen reader.
    setTitle(heading) {
      const { pageTitle } = this;
      const title = pageTitle.startsWith(`${heading} ·`) ? pageTitle : `${heading} · ${pageTitle}`;
      if (document.title !== title) document.title = title;
    },
  },
};
</script>

<style>
/* Text follows the browser's setting for its size. What Watch shows is sized by these or in em,
   never in rem, since a notebook may have made a rem any size. */
.lab {
  --text: 0.875rem;
  --small: calc(var(--text) * 12 / 14);
  position: fixed;
  inset: 0;
  display: flex;
  flex-direction: column;
  overflow: auto;
  font:
    var(--text) / 1.4 system-ui,
    "Segoe UI",
    Roboto,
    sans-serif;
  color: var(--ink);
  background: var(--paper);
  color-scheme: light;
}
.lab.embedded {
  --text: 14px;
  position: relative;
  height: 720px;
  border: 1px solid var(--line);
}
:where(.lab *) {
  margin: 0;
  padding: 0;
}
:where(.lab ul, .lab ol) {
  padding-left: 24px;
}
.lab,
.lab *,
.lab *::before {
  box-sizing: border-box;
}
.lab h1 {
  font-size: 1.5rem;
  font-weight: 650;
  margin: 0 0 6px;
}
.lab h2 {
  font-size: calc(var(--text) * 18 / 14);
  font-weight: 650;
  margin: 0 0 6px;
}
.lab h3 {
  font-size: var(--text);
  font-weight: 650;
  margin: 0;
}
.lab small {
  font-size: var(--small);
}
.lab strong,
.lab b {
  font-weight: 650;
}
.lab.lab p {
  margin: 0 0 8px;
}
.lab.lab a {
  color: var(--accent);
}
.lab.lab code {
  font:
    1em ui-monospace,
    monospace;
  font-size: 0.95em !important; /* Solara fixes it at 14px */
  color: inherit;
  padding: 0;
}
.lab :focus-visible {
  outline: 3px solid var(--orange);
  outline-offset: 1px;
}
.lab h1:focus-visible {
  outline: 0;
}
/* For a screen reader alone. */
.lab .unseen {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
}
.lab .muted {
  color: var(--muted);
}
.lab .inline {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px;
}
.lab .masthead {
  display: flex;
  align-items: center;
  gap: 20px;
  flex: none;
  min-height: 2.375rem;
  padding: 0 14px;
  background: var(--ink);
  color: #fff;
  white-space: nowrap;
}
.lab .masthead strong {
  font-size: 1rem;
}
.lab .masthead nav {
  display: flex;
  flex-wrap: wrap;
  align-self: stretch;
}
.lab.lab .masthead a {
  display: flex;
  align-items: center;
  padding: 0 14px;
  color: #dfe6ee;
  text-decoration: none;
  outline-offset: -3px;
}
.lab.lab .masthead a[aria-current] {
  background: var(--paper);
  color: var(--ink);
  font-weight: 600;
}
.lab .motto {
  margin-left: auto;
  color: #c2ccd8;
}
.lab button,
.lab select,
.lab textarea,
.lab input[type="text"] {
  font: inherit;
  color: inherit;
  min-height: 30px;
  padding: 3px 10px;
  background: var(--paper);
  border: 1px solid var(--border);
  border-radius: 5px;
}
.lab ::placeholder {
  color: var(--muted);
  opacity: 1;
}
.lab select {
  appearance: auto;
  -webkit-appearance: auto;
  padding: 3px 4px;
  max-width: 100%;
}
.lab button {
  cursor: pointer;
}
.lab button:hover {
  background: #e4ebf2;
}
.lab button.lead,
.lab button[aria-pressed="true"] {
  background: var(--accent);
  border-color: var(--accent);
  color: #fff;
}
.lab button.lead {
  font-weight: 600;
}
.lab button:disabled,
.lab button[aria-disabled="true"] {
  opacity: 0.45;
  cursor: default;
}
.lab button.quiet {
  min-height: 24px;
  padding: 0 6px;
  border-color: transparent;
  background: none;
  color: var(--accent);
}
/* Among other words, colour alone would not mark it. */
.lab button.in-text {
  text-decoration: underline;
}
.lab button.quiet:hover {
  background: #e4ebf2;
}
.lab summary {
  cursor: pointer;
  font-weight: 600;
  padding: 4px 0;
}
.lab .problem {
  padding: 6px 10px;
  border-left: 4px solid var(--error);
  background: #fdeee4;
  overflow-wrap: anywhere;
}
.lab .split {
  display: flex;
  flex: 1;
  min-height: 0;
}
.lab .side {
  flex: none;
  width: 20em;
  padding: 10px 12px;
  overflow-y: auto;
  background: var(--wash);
  border-right: 1px solid var(--line);
}
.lab .sheet {
  width: 100%;
  max-width: 68.75rem;
  margin: 0 auto;
  padding: 20px;
}
/* A high-contrast theme takes away the backgrounds that tell these states. */
@media (forced-colors: active) {
  .lab button[aria-pressed="true"],
  .lab button[aria-expanded="true"],
  .lab .masthead a[aria-current] {
    forced-color-adjust: none;
    color: HighlightText !important;
    background: Highlight !important;
    outline-color: CanvasText;
  }
}
@media (pointer: coarse) {
  .lab button,
  .lab select,
  .lab input[type="text"] {
    min-height: 40px;
  }
}
@media (max-width: 900px) {
  .lab .split {
    flex: none;
    flex-direction: column;
  }
  .lab .split .side {
    width: auto;
    border-right: 0;
  }
  .lab .motto {
    display: none;
  }
}
@media (max-width: 460px) {
  .lab .masthead {
    padding: 0;
  }
  .lab .masthead strong {
    display: none;
  }
}
</style>
