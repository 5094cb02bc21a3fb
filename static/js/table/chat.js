// The chat of a live table. It lies outside the parts that a move redraws.

import { parse } from "../morph.js";
import { newId } from "../storage.js";
import { link } from "./link.js";
import { complain, find } from "./page.js";

const RESEND_MS = 3000;
const panel = find("#chat");
const log = find("#chat-log");
const input = find('[name="message"]');
const toggle = find("#chat-toggle");
const unread = find("#chat-unread");

let revision = Number(log.dataset.revision);
let unsent = [];
let timer = 0;

const isOpen = () => panel.offsetHeight > 0;
const scrollToEnd = () => (log.scrollTop = log.scrollHeight);

function show(html, { all }) {
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const lines = [...parse(html).children];
  if (all) {
    const ids = new Set(lines.map((line) => line.id));
    for (const line of [...log.children]) if (!ids.has(line.id)) line.remove();
  }
  let previous = all ? null : log.lastElementChild;
  for (const line of lines) {
    const known = document.getElementById(line.id);
    if (!known) {
      previous ? previous.after(line) : log.prepend(line);
      if (!isOpen() && !line.classList.contains("own")) unread.hidden = false;
    }
    previous = known ?? line;
  }
  if (wasAtEnd || lines.at(-1)?.classList.contains("own")) scrollToEnd();
}

function send() {
  clearTimeout(timer);
  if (!unsent.length) return;
  link.send(unsent[0]);
  timer = setTimeout(send, RESEND_MS);
}

link.on("chat", (news) => {
  if (!news.all && news.revision <= revision) return;
  if (!news.all && news.revision > revision + 1) return link.send({ type: "chat-sync" });
  revision = news.revision;
  show(news.html, news);
});
link.on("beat", (beat) => beat.chat > revision && link.send({ type: "chat-sync" }));
// Nothing typed is lost: what cannot be sent goes back into the box.
function takeBack() {
  input.value = [...unsent.map((message) => message.text), input.value].join(" ").trim();
  unsent = [];
}

link.on("state", (state) => (state === "stopped" ? takeBack() : send()));
link.on("done", ({ id }) => {
  if (id !== unsent[0]?.id) return;
  unsent.shift();
  send();
});
link.on("refused", ({ id, text }) => {
  if (!id || id !== unsent[0]?.id) return;
  takeBack();
  complain(text);
});

document.getElementById("chat-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = input.value.trim();
  if (!text || link.state === "stopped") return;
  if ([...text].length > Number(input.dataset.limit)) return complain(input.dataset.tooLong);
  input.value = "";
  if (unsent.push({ type: "chat", id: newId(), text }) === 1) send();
});

// The open chat is an entry in the history, so that a phone's Back closes it.
function setOpen(open) {
  toggle.setAttribute("aria-expanded", panel.classList.toggle("open", open));
  unread.hidden = true;
  scrollToEnd();
  (open ? log : toggle).focus({ preventScroll: true });
}

toggle.addEventListener("click", () => {
  if (isOpen()) return history.back();
  history.pushState("chat", "");
  setOpen(true);
});
find("#chat-close").addEventListener("click", () => history.back());
addEventListener("popstate", () => panel.matches(".open") !== (history.state === "chat") && setOpen(history.state === "chat"));
if (history.state === "chat") setOpen(true);
scrollToEnd();
