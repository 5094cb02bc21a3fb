// Keeps the parts of the page marked data-follow up to date.

import { morph, parse } from "./morph.js";
import { Socket } from "./socket.js";

const GATHER_MS = 250;
// In case an event was lost, or concerns a game too old to be followed.
const FALLBACK_MS = 30000;
const WITHOUT_SOCKET_MS = 3000;
const followed = document.querySelectorAll("[data-follow]");
let timer = 0;
// A refresh would take the message that is meant for the next page, and a reload would stop it coming.
let isLeaving = false;

async function refresh() {
  timer = 0;
  if (document.hidden || isLeaving) return;
  try {
    const response = await fetch(location.href);
    if (isLeaving) return;
    // Gone, or logged out: the page itself will say which.
    if (response.status === 404 || response.redirected) return location.reload();
    const page = parse(await response.text());
    // The address shows something else now, as when an open table's game starts.
    if (response.ok && ![...followed].some((part) => page.getElementById(part.id))) {
      // Or the browser would scroll to where the site's header is now: below the table.
      history.scrollRestoration = "manual";
      return location.reload();
    }
    for (const part of followed) morph(part, page.getElementById(part.id) ?? part);
  } catch {
    // Offline. The socket says "changed" when it is back.
  }
}

const refreshSoon = () => (timer ||= setTimeout(refresh, GATHER_MS));
const socket = new Socket("/ws/games/");
socket.on("changed", refreshSoon);
setInterval(() => socket.state === "blocked" && refreshSoon(), WITHOUT_SOCKET_MS);
document.addEventListener("visibilitychange", refreshSoon);
addEventListener("submit", (event) => (isLeaving = !event.defaultPrevented));
addEventListener("pageshow", () => (isLeaving = false));
setInterval(refreshSoon, FALLBACK_MS);
