// The switches for push and mail, at a table and in the profile.

import { request } from "../request.js";
import { forget, recall, remember } from "../storage.js";
import { askLeave, isAllowed, obstacle, subscribe, unsubscribe } from "./device.js";

const TIMEOUT_MS = 10000;
// Set where the subscription was made. An installed app starts with a copy of its browser's
// cookies, so the server takes the two for one device, but each has its own storage.
const RENEWED = "push-renewed";
const box = document.getElementById("notice-choices");
const problem = box.querySelector('[role="alert"]');
const push = box.querySelector('[data-way="push"]');
const mail = box.querySelector('[data-way="mail"]');

export const isOn = () => Boolean(box.querySelector("[data-on]"));
export const hasAnOffer = () => Boolean(mail) || ["", "home-screen"].includes(obstacle());

class Refused extends Error {}

async function post(way, fields) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: box.dataset.csrf, ...fields });
  const answer = await (await request(way.dataset.url, { method: "POST", body }, TIMEOUT_MS)).json();
  if (answer.problem) throw new Refused(answer.problem);
  way.toggleAttribute("data-on", fields.wanted === "yes");
}

// So that the account is not asked again on another device.
export const decline = () => post(push, { wanted: "declined" }).catch(() => {});

async function switchPush(wanted) {
  if (wanted === "no") {
    await post(push, { wanted });
    forget(RENEWED);
    await unsubscribe().catch(() => {});
  } else if (await askLeave()) {
    forget(RENEWED);
    await renew();
  }
}

function showObstacle() {
  push.hidden = !["", "blocked"].includes(obstacle());
  for (const note of box.querySelectorAll("[data-obstacle]")) note.hidden = note.dataset.obstacle !== obstacle();
}

box.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-want]");
  if (!button) return;
  const way = button.closest("[data-way]");
  problem.hidden = button.disabled = true;
  try {
    await (way === push ? switchPush(button.dataset.want) : post(mail, { wanted: button.dataset.want }));
  } catch (error) {
    problem.textContent = error instanceof Refused ? error.message : box.dataset.problem;
    problem.hidden = false;
  }
  button.disabled = false;
  showObstacle();
  // Not the other button, which a second press of Enter would set off.
  way.tabIndex = -1;
  way.focus();
});

// A browser may change its address, its reader their language, and the site its key.
async function renew() {
  if ("lapsed" in push.dataset) await unsubscribe();
  const subscription = await subscribe(box.dataset.key);
  const stamp = [new Date().toDateString(), document.documentElement.lang, subscription.endpoint].join();
  if (recall(RENEWED) === stamp && !("lapsed" in push.dataset)) return;
  await post(push, { wanted: "yes", ...subscription });
  delete push.dataset.lapsed;
  remember(RENEWED, stamp);
}

async function keepUp() {
  if (isAllowed()) await renew();
  else if (recall(RENEWED)) await switchPush("no"); // its permission has been taken back
  else if (!obstacle()) delete push.dataset.on;
}

showObstacle();
if ("on" in push.dataset) keepUp().catch(() => {});
