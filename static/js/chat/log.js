// The lines of the chat, and which of them are unread. It fires "chat:line" on each new one.

import { parse } from "../morph.js";
import { link } from "../table/link.js";
import { find } from "../table/page.js";

const NEAR_END_PX = 40;
export const log = find("#chat-log");
const badge = find("#chat-unread");
const jump = find("#chat-jump");

let revision = Number(log.dataset.revision);
let readUpTo = 0;
let isInView = false;

const numberOf = (line) => Number(line.id.replace("line-", ""));
const lines = () => [...log.querySelectorAll('[id^="line-"]')];
const isAtEnd = () => log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX;
const tellRead = () => readUpTo && link.send({ type: "chat-read", number: readUpTo });

export const isOnScreen = () => isInView && !document.hidden;

export function scrollToEnd() {
  log.scrollTop = log.scrollHeight;
}

function countUnread() {
  let unread = lines().filter((line) => line.matches(".unread") && numberOf(line) > readUpTo);
  if (unread.length && isOnScreen() && isAtEnd()) {
    readUpTo = numberOf(unread.at(-1));
    unread = [];
    tellRead();
  }
  badge.hidden = !unread.length;
  badge.firstElementChild.textContent = unread.length > 9 ? "9+" : unread.length;
  jump.hidden = !unread.length || isAtEnd();
}

function add(line) {
  const next = [...log.children].find((other) => !other.id || numberOf(other) > numberOf(line));
  log.insertBefore(line, next ?? null);
}

function show({ html, all }) {
  const wasAtEnd = isAtEnd();
  const fresh = [...parse(html).children];
  for (const line of all ? lines() : []) if (!fresh.some(({ id }) => id === line.id)) line.remove();
  for (const line of fresh) {
    const known = document.getElementById(line.id);
    if (known) known.className = line.className;
    else add(line);
    if (!known && !all) line.dispatchEvent(new Event("chat:line", { bubbles: true }));
  }
  if (wasAtEnd) scrollToEnd();
  countUnread();
}

link.on("chat", (news) => {
  if (!news.all && news.revision <= revision) return;
  if (!news.all && news.revision > revision + 1) return link.send({ type: "chat-sync" });
  revision = news.revision;
  show(news);
});
link.on("beat", (beat) => beat.chat > revision && link.send({ type: "chat-sync" }));
link.on("state", tellRead);

new IntersectionObserver(
  (changes) => {
    isInView = changes.at(-1).intersectionRatio > 0.5;
    countUnread();
  },
  { threshold: [0, 0.6] },
).observe(log);
log.addEventListener("scroll", countUnread);
document.addEventListener("visibilitychange", countUnread);
jump.addEventListener("click", scrollToEnd);
scrollToEnd();
countUnread();
