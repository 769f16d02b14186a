<!-- The widget itself. ipyvue drops a widget's `provide`, so the frame is a plain component. -->
<template>
  <lab-frame :page="page" :menu="menu" :root="root" :colours="colours" :link="link" :reply="reply" @request="request"></lab-frame>
</template>
