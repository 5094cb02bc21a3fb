// Prompts that teach a first turn, or tell once of something odd. The page brings them all, each with
// the selectors that say when it applies, so no move carries one.

import { forget, recall, remember } from "../storage.js";
import { find, findAll, table, whenDrawn } from "./page.js";

const lesson = find("#lesson");
const prompts = findAll("[data-lesson]");
const everyLesson = prompts.map(({ dataset }) => dataset.lesson);
const learnt = new Set(everyLesson.filter((name) => recall(`learnt:${name}`)));
const completed = new Set();
let hadRolled = false;

const applies = ({ dataset }) => !learnt.has(dataset.lesson) && dataset.when.split("&").every(find);

function learn(names) {
  for (const name of names) {
    learnt.add(name);
    remember(`learnt:${name}`, true);
  }
  completed.clear();
}

function show() {
  // A rule that applies now, or a warning, matters more.
  const current = find("#status").matches(".explains, .alert") ? null : prompts.find(applies);
  if (!current && lesson.hidden) return;
  for (const prompt of prompts) prompt.hidden = prompt !== current;
  lesson.hidden = !current;
  table.dataset.pointing = current?.dataset.pointsAt ?? "";
  if (current && "completes" in current.dataset) completed.add(current.dataset.lesson);
}

whenDrawn(() => {
  const hasRolled = Boolean(find('#dice [data-face]:not([data-face="0"])'));
  if (hadRolled && !hasRolled) learn(completed);
  hadRolled = hasRolled;
  show();
});
// A table that has stopped has disabled its controls.
table.addEventListener("table:stopped", show);

find("#skip-lesson").addEventListener("click", () => {
  learn(everyLesson);
  show();
  (find(".dock .go:enabled") ?? find("#status")).focus({ preventScroll: true });
});
find("#repeat-lesson").addEventListener("click", () => {
  for (const name of learnt) forget(`learnt:${name}`);
  learnt.clear();
  show();
  scrollTo({ top: 0 });
});
