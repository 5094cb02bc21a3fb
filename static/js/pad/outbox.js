// Sends the entries that wait, one at a time and each under its own id, so one sent twice counts
// once. Every page of the pad does so, and says what is unsent and what was refused.

import { reloadWhen } from "../build.js";
import { request } from "../request.js";
import { Emitter } from "../socket.js";
import { newId } from "../storage.js";
import * as entries from "./entries.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 2000;
// An entry that is answered sooner than this is not worth a word.
const SLOW_MS = 1500;

const byId = (id) => document.getElementById(id);
const [unsent, refused] = ["unsent", "refused"].map(byId);
const { url, csrf, pad: served } = refused.dataset;
let shown = byId("drawn")?.dataset.pad;
const list = refused.querySelector("ul");
let sending = false;
let retry = 0;

// Fires "change" when what waits may have changed, and "sheet" with the server's grid.
export const outbox = new Emitter();
export const waiting = () => entries.waitingFor(shown);

// An entry has a `move` and its `label`, or is `again`: a new pad for the same people.
export function write(entry) {
  entries.add(shown, { id: newId(), ...entry });
  show();
  send();
}

// With nothing waiting, it asks how the pad on this page stands.
async function send() {
  const [entry] = entries.allWaiting();
  if (sending || !(entry || shown)) return;
  sending = true;
  clearTimeout(retry);
  const slow = setTimeout(show, SLOW_MS, true);
  const answer = await ask(entry).catch(() => null);
  clearTimeout(slow);
  sending = false;
  if (answer) take(answer, entry);
  else show(true);
  if (entries.allWaiting().length) retry = setTimeout(send, answer ? 0 : RETRY_MS);
}

async function ask(entry) {
  const response = await (entry ? request(url, { method: "POST", body: fields(entry) }, PATIENCE_MS) : request(`${url}?pad=${shown}`, {}, PATIENCE_MS));
  if (response.status >= 500 || response.status === 429) return null;
  if (response.headers.get("Content-Type") === "application/json") return response.json();
  reloadWhen(entries.wouldOutlastThePage); // a log-in has changed the form's token
  return null;
}

// The page has asked about the last box itself.
function fields({ pad, id, move }) {
  const what = move ? { move: JSON.stringify(move), confirmed: "yes" } : { again: "yes" };
  return new URLSearchParams({ csrfmiddlewaretoken: csrf, pad, id, ...what });
}

function take(answer, entry) {
  if (entry) entries.settle(entry, answer);
  if (shown && (entry?.pad ?? shown) === shown) {
    if (answer.pad) {
      shown = String(answer.pad);
      outbox.emit("sheet", answer.html);
    }
    // The page's forms and links still name the pad that it came with.
    if (String(answer.pad) !== served && !waiting().length) {
      history.replaceState(null, "", url);
      reloadWhen(() => !waiting().length);
    }
  }
  show();
}

function show(isStuck = !unsent.hidden) {
  const count = entries.allWaiting().length;
  unsent.hidden = !(isStuck && count);
  unsent.querySelector("b").textContent = count;
  const lines = entries.refused().map(lineFor);
  refused.hidden = !lines.length;
  if (lines.length !== list.children.length) list.replaceChildren(...lines);
  // Each would go ahead of the entries, and without them.
  for (const button of document.querySelectorAll("[data-after-entries]")) button.disabled = count > 0 || !navigator.onLine;
  outbox.emit("change");
}

function lineFor({ label, move, problem }) {
  const line = refused.querySelector("template").content.cloneNode(true);
  line.querySelector("b").textContent = `${label ?? move.box}: ${move.points ?? refused.dataset.rubOut}`;
  line.querySelector("span").textContent = problem;
  return line;
}

refused.querySelector("button").addEventListener("click", () => {
  entries.forgetRefused();
  show();
});
// eslint-disable-next-line support/scripts -- an iPhone does not ask
addEventListener("beforeunload", (event) => entries.wouldOutlastThePage() || event.preventDefault());
for (const type of ["online", "offline", "storage"]) addEventListener(type, () => show());
for (const type of ["online", "storage"]) addEventListener(type, send);
addEventListener("pageshow", ({ persisted }) => persisted && send());
document.addEventListener("visibilitychange", () => document.hidden || send());

show();
send();
