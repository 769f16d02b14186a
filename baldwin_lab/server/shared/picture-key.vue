<!-- The key and the caption under a picture. slide.js draws the same on a slide. -->
<template>
  <ul class="picture-key" aria-label="Key">
    <li v-for="entry in entries" :key="entry.label">
      <key-sample :entry="entry"></key-sample>{{ entry.label }}
    </li>
    <li v-if="caption" class="muted about">{{ caption }}</li>
    <slot></slot>
  </ul>
</template>

<script>
export default {
  props: {
    entries: { type: Array, required: true }, // see slide.js
    caption: String,
  },
};
</script>

<style>
.lab .picture-key {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 1.1em;
  margin: 0;
  padding: 0;
  list-style: none;
  font-size: 0.95em;
}
.picture-key li:empty {
  display: none;
}
</style>
