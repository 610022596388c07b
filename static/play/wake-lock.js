/** Keeps the screen from dimming and locking while someone waits or watches. */

/** @type {(isWanted: () => boolean) => () => void} gives what to call when that may have changed */
export function keepAwakeWhile(isWanted) {
  if (!navigator.wakeLock) return () => {};
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  let wanted = false;

  // Requests take turns, so that leaving just after sitting down still lets go.
  let updating = Promise.resolve();
  function update() {
    updating = updating.then(async () => {
      const held = lock !== null && !lock.released;
      if (held && !wanted) await lock.release();
      if (held || !wanted || document.hidden) return;
      // A browser may refuse, such as on a low battery. The screen then sleeps as usual.
      lock = await navigator.wakeLock.request("screen").catch(() => null);
    });
  }

  // A hidden tab loses its lock, and a browser that refused may agree after a tap.
  for (const type of ["visibilitychange", "click"]) document.addEventListener(type, update);
  return () => {
    if (wanted === isWanted()) return;
    wanted = !wanted;
    update();
  };
}
