// In the oldest JavaScript, so that any browser can read it.
// `aspect-ratio` came with Safari 15, Chrome 88 and Firefox 89, which have all that the pages use.
if (!(window.CSS && CSS.supports && CSS.supports("aspect-ratio", "1"))) {
  document.write(
    '<p role="alert" style="position: fixed; top: 0; right: 0; bottom: 0; left: 0; ' +
      'z-index: 300000; margin: 0; padding: 2em; font: 1.25rem sans-serif; background: white">' +
      "This browser is too old for Baldwin Lab. Please update it, or use another device. " +
      "You need iOS 15, Safari 15, Chrome 88, Firefox 89, or a later version.</p>",
  );
}
