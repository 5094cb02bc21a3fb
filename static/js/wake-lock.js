// Keeps the screen on for as long as that is wanted. An iPhone grants it only at a tap, and takes
// it back whenever the page is hidden. Returns a function that lets the screen sleep.

export function keepAwake(isWanted = () => true) {
  let lock = null;

  async function ask() {
    if (document.hidden || !isWanted() || (lock && !lock.released)) return;
    if (navigator.wakeLock) lock = await navigator.wakeLock.request("screen").catch(() => lock);
  }

  for (const type of ["click", "keydown", "visibilitychange"]) document.addEventListener(type, ask);
  ask();
  return () => lock && lock.release();
}
