// The chat of a live table: its panel, its box and its reactions. No move redraws any of it.

import { floatReaction } from "../chat/floating.js";
import { log, scrollToEnd } from "../chat/log.js";
import { isEmpty, post, whenRefused } from "../chat/outbox.js";
import { recall, remember } from "../storage.js";
import { link } from "./link.js";
import { complain, find, findAll, table } from "./page.js";
import { carryOver, holdReloadWhile } from "./upgrade.js";

const DRAFT = `draft:${location.pathname}`;
const SHOW_ROOM_BELOW = 50;
const panel = find("#chat");
const input = find('[name="message"]');
const room = find("#chat-room");
const toggle = find("#chat-toggle");
const reactions = findAll("[data-reaction]").map((button) => button.dataset.reaction);

const isOpen = () => panel.matches(".open");
const roomLeft = () => input.dataset.limit - [...input.value.trim()].length;

function setDraft(text) {
  if (input.value !== text) input.value = text;
  remember(DRAFT, text, "sessionStorage");
  room.textContent = roomLeft() < SHOW_ROOM_BELOW ? roomLeft() : "";
  room.classList.toggle("over", roomLeft() < 0);
}

function say(text) {
  if (reactions.includes(text)) floatReaction(text);
  post(text);
}

setDraft(input.value || (recall(DRAFT, "sessionStorage") ?? ""));
input.addEventListener("input", () => setDraft(input.value));
whenRefused((texts) => setDraft([...texts.filter((text) => !reactions.includes(text)), input.value].join(" ").trim()));

document.getElementById("chat-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = input.value.trim();
  if (!text || link.state === "stopped") return;
  if (link.state === "blocked") return complain(find("#connection").dataset.whyBlocked);
  if (roomLeft() < 0) return complain(input.dataset.tooLong);
  say(text);
  setDraft("");
});
// Pressing Send would take the focus, and a phone would put its keyboard away.
find("#chat-send").addEventListener("mousedown", (event) => event.preventDefault());

// On a phone, the panel reaches down to the dock, or to the keyboard when that is higher.
function fit() {
  if (!isOpen()) return;
  const { offsetTop, height } = visualViewport;
  const dock = find(".dock").getBoundingClientRect();
  const aboveDock = dock.left < innerWidth / 3 && dock.top > height / 2 ? dock.top - offsetTop : height;
  panel.style.setProperty("--top", `${offsetTop}px`);
  panel.style.setProperty("--height", `${Math.min(height, aboveDock)}px`);
}

function setOpen(open) {
  toggle.setAttribute("aria-expanded", panel.classList.toggle("open", open));
  fit();
  scrollToEnd();
  if (open) log.focus({ preventScroll: true });
  else if (panel.contains(document.activeElement) || document.activeElement === document.body) {
    toggle.focus({ preventScroll: true });
  }
}

// The open chat is an entry in the history, so that a phone's Back closes it.
function close() {
  if (!isOpen()) return;
  setOpen(false);
  history.back();
}

toggle.addEventListener("click", () => {
  if (isOpen()) return close();
  history.pushState("chat", "");
  setOpen(true);
});
find("#chat-close").addEventListener("click", close);
panel.addEventListener("keydown", ({ key }) => key === "Escape" && close());
// Whoever plays needs to see the board.
table.addEventListener("table:pressed", close);
addEventListener("popstate", () => isOpen() !== (history.state === "chat") && setOpen(!isOpen()));
visualViewport.addEventListener("scroll", fit);
visualViewport.addEventListener("resize", () => {
  fit();
  scrollToEnd();
});
if (history.state === "chat") setOpen(true);

// A browser may refuse to store the draft.
holdReloadWhile(() => !isEmpty() || input.value !== (recall(DRAFT, "sessionStorage") ?? ""));
// Otherwise the rest of a sentence would play as keys.
if (carryOver("typing", () => document.activeElement === input)) input.focus({ preventScroll: true });

table.addEventListener("click", ({ target }) => {
  const text = target.closest("[data-reaction]")?.dataset.reaction;
  if (!text || link.state === "stopped") return;
  if (link.state === "blocked") complain(find("#connection").dataset.whyBlocked);
  else say(text);
  close();
});
