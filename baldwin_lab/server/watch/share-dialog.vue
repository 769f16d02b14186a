<!-- Ways to take a run away: its link, its command and its statistics. -->
<template>
  <dialog class="share-dialog" aria-label="Share or save this run" @close="$emit('close')">
    <h2>Share or save this run</h2>
    <div v-for="(item, i) in items" :key="i" class="item">
      <label>{{ item.label }}<textarea ref="texts" readonly rows="2" :value="item.text"></textarea></label>
      <button @click="copy(i)">{{ copied === i ? "Copied" : "Copy" }}</button>
    </div>
    <p class="muted">Add <code>--out run.csv</code> to a command to save its statistics. The ↓ on a chart saves it as a picture.</p>
    <div class="inline">
      <button class="lead" @click="$emit('download')">Download statistics (CSV)</button>
      <button @click="$el.close()">Close</button>
    </div>
  </dialog>
</template>

<script>
module.exports = {
  props: ["setup", "address"],
  data: () => ({ copied: null }),
  computed: {
    items() {
      const { commands, populations } = this.setup;
      const label = place => commands.length > 1 ? `Command for ${populations[place].letter}: ${populations[place].name}` : "Command that gives the same run";
      return [{ label: "Link that replays it", text: this.address }, ...commands.map((text, place) => ({ label: label(place), text }))];
    },
  },
  mounted() { this.$el.showModal(); },
  methods: {
    copy(i) {
      // navigator.clipboard exists only on https and localhost, and a class is on neither.
      this.$refs.texts[i].select();
      if (document.execCommand("copy")) this.copied = i;
    },
  },
};
</script>

<style>
.share-dialog { width: 640px; max-width: 94vw; margin: auto; padding: 16px; color: inherit; border: 1px solid var(--border); border-radius: 8px; }
.share-dialog .item { display: flex; align-items: flex-end; gap: 8px; margin-bottom: 10px; }
.share-dialog label { flex: 1; font-weight: 600; }
.lab .share-dialog textarea { display: block; width: 100%; font: 13px ui-monospace, monospace; }
</style>
