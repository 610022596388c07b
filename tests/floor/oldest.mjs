/** The oldest browsers that the pages work in. */

// static/js/old-browser.js and docs/players/playing.md state the same floor.
export const FLOOR = {
  safari: "16.0",
  safari_ios: "16.0",
  firefox: "115",
  firefox_android: "115",
  chrome: "105",
  chrome_android: "105",
};

/** The same, as esbuild names them. */
export const TARGETS = [
  `safari${FLOOR.safari}`,
  `firefox${FLOOR.firefox}`,
  `chrome${FLOOR.chrome}`,
];
