<!-- Where a student types their name. -->
<template>
  <label class="student-name">
    Your name <input v-model="name" type="text" maxlength="100" autocomplete="name" />
  </label>
</template>

<script>
export default {
  props: { saved: { type: Object, required: true } },
  computed: {
    name: {
      get() {
        return this.saved.work.name ?? "";
      },
      set(name) {
        this.saved.change((work) => {
          work.name = name;
        });
      },
    },
  },
};
</script>
