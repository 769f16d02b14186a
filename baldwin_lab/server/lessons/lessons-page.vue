<!-- The Lessons page. -->
<template>
  <saved-work v-slot="{ saved }"><lesson-course :saved="saved"></lesson-course></saved-work>
</template>
