// Keeps the part of the page marked data-follow up to date.

import { morph, parse } from "./morph.js";
import { Socket } from "./socket.js";

const GATHER_MS = 250;
// In case an event was lost, or concerns a game too old to be followed.
const FALLBACK_MS = 30000;
const followed = document.querySelector("[data-follow]");
let timer = 0;

async function refresh() {
  timer = 0;
  if (document.hidden) return;
  try {
    const response = await fetch(location.href);
    // Gone, or logged out: the page itself will say which.
    if (response.status === 404 || response.redirected) return location.reload();
    const wanted = parse(await response.text()).getElementById(followed.id);
    if (wanted) morph(followed, wanted);
  } catch {
    // Offline. The socket says "changed" when it is back.
  }
}

const refreshSoon = () => (timer ||= setTimeout(refresh, GATHER_MS));
new Socket("/ws/games/").on("changed", refreshSoon);
document.addEventListener("visibilitychange", refreshSoon);
setInterval(refreshSoon, FALLBACK_MS);
