import "./awake.js";
import "./bots.js";
import "./effects.js";
import "./keys.js";
import "./lesson.js";
import "./tabs.js";
import "./tumble.js";
import { interject } from "./interject.js";
import { link } from "./link.js";
import { isIdle, press } from "./moves.js";
import { complain, draw, find, findAll, isAwaited, revision, table, whenDrawn, withdrawComplaint } from "./page.js";
import { recall, remember } from "../storage.js";

interject(document.getElementById("offline"));

const sync = () => link.send({ type: "sync" });

link.on("table", (update) => {
  if (update.since !== null && update.since !== revision()) sync();
  else draw(update);
});
link.on("beat", (beat) => beat.revision > revision() && sync());
let whyStopped = null;
link.on("stop", ({ text, retry }) => {
  whyStopped = text;
  complain(text, { lasting: true, final: true });
  if (!retry) document.getElementById("way-out").hidden = false;
  for (const button of findAll("[data-move], [data-quiet]")) button.disabled = true;
  // Whatever the table last said of whose turn it is may no longer be true.
  const status = find("#status");
  status.firstElementChild.textContent = find("#connection").dataset.stopped;
  status.children[1].textContent = "";
  status.classList.remove("alert");
  delete status.dataset.yourTurn;
  showTitle();
  table.dispatchEvent(new Event("table:stopped"));
});
link.on("state", (state) => {
  const badge = find("#connection");
  badge.dataset.state = state;
  badge.textContent = badge.dataset[state] ?? badge.dataset.connecting;
  if (state === "blocked") complain(badge.dataset.whyBlocked);
  // A server that was full may have room again.
  if (state === "connected") withdrawComplaint(whyStopped);
});
// Another tab may have played on meanwhile.
document.addEventListener("visibilitychange", () => !document.hidden && isIdle() && sync());

function disabledControlAt({ clientX: x, clientY: y, target }) {
  return [...target.querySelectorAll("[data-move]:disabled")].find((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return left < x && x < right && top < y && y < bottom;
  });
}

table.addEventListener("click", (event) => {
  const button = event.target.closest("button") ?? disabledControlAt(event);
  if (event.target.matches("#dice") && find("#dice .f0") && isIdle()) {
    press(find("#roll")); // dice that lie ready can be thrown with a tap
  } else if (button?.name === "move" || button?.disabled) {
    event.preventDefault();
    press(button);
  } else if (button && "quiet" in button.dataset) {
    event.preventDefault();
    const body = new FormData(table);
    body.set(button.name, button.value);
    fetch(button.formAction, { method: "POST", body, headers: { Accept: "application/json" } })
      .then((response) => response.json())
      .then(({ problem }) => complain(problem), sync);
  }
});

const title = document.title;
function showTitle() {
  const wanted = isAwaited() ? `${table.dataset.yourTurnTitle} · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
}
whenDrawn(showTitle);

// "Check the dice" later compares the seed with the first hash that this browser was shown.
const hashName = `seed-hash:${table.dataset.address}`;
if (find("#result[hidden]") && (table.dataset.version === "0" || !recall(hashName))) {
  remember(hashName, table.dataset.seedHash);
}
