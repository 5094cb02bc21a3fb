// Keeps #event up to date, and goes on to the next page when a round starts.

import { countFrom } from "../countdown.js";
import { morph, parse } from "../morph.js";
import { keepAwake } from "../wake-lock.js";

const WITHOUT_SOCKET_MS = 3000;
export const following = document.getElementById("following");
// A page that moved on by itself would stop the answer to a button from coming.
let isLeaving = false;

function show({ html, stage, url, now }) {
  if (isLeaving) return;
  if (stage !== following.dataset.stage) {
    isLeaving = true;
    return location.replace(url);
  }
  const [shown, wanted] = [following.firstElementChild, parse(html).firstElementChild];
  const isNewKind = shown.className !== wanted.className;
  morph(shown, wanted);
  countFrom(now);
  if (isNewKind) scrollTo(0, 0);
}

async function ask() {
  const response = await fetch(location.href).catch(() => null);
  if (!response || response.status >= 500) return;
  const fresh = parse(await response.text()).getElementById("following");
  show({ ...fresh?.dataset, html: fresh?.innerHTML, url: location.pathname });
}

export function follow(socket) {
  socket.on("event", show);
  // The page itself says why, if this place has gone.
  socket.on("stop", ({ retry }) => retry || ask());
  setInterval(() => socket.state === "blocked" && !document.hidden && ask(), WITHOUT_SOCKET_MS);
}

addEventListener("submit", (event) => (isLeaving = !event.defaultPrevented));
addEventListener("pageshow", () => (isLeaving = false));
countFrom(Number(following.dataset.now));
keepAwake();
