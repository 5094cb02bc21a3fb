// Asks "Tell me when it's my turn?" the first time that one waits for somebody.

import { recall, remember } from "../storage.js";
import { link } from "../table/link.js";
import { find, isAwaited, isOver, whenDrawn } from "../table/page.js";
import { decline, hasAnOffer, isOn } from "./choices.js";
import { closeNotifications, isInstalled } from "./device.js";

// It takes the place of Confirm, and must not catch a second tap on that.
const DELAY_MS = 1500;
const dialog = document.getElementById("notices");
const question = find("#notice-question");
const { reader, tag } = dialog.dataset;
const ANSWERED = `notices-answered:${reader}`;
const PASSED_OVER = `notices-passed-over:${reader}:${tag}`;

// An iPhone is sent to the Home Screen to be asked there, whatever it said in Safari.
const hasAnswered = recall(ANSWERED) || ("answered" in dialog.dataset && !isInstalled);
let mayAsk = hasAnOffer() && !isOn() && !hasAnswered && !recall(PASSED_OVER);
let timer = 0;

function hideQuestion() {
  clearTimeout(timer);
  timer = 0;
  question.hidden = true;
}

function stopAsking(why) {
  mayAsk = false;
  remember(why, true);
  hideQuestion();
}

whenDrawn(() => {
  const hasTurn = isAwaited();
  if (hasTurn && !question.hidden && !document.hidden) stopAsking(PASSED_OVER);
  const wouldCover = question.parentElement.querySelector("[data-move]:enabled, .actions button:enabled, .prompt:not([hidden])");
  if (!mayAsk || hasTurn || wouldCover || isOver()) hideQuestion();
  else timer ||= setTimeout(() => (question.hidden = false), DELAY_MS);
});

link.on("stop", hideQuestion);

function showChoices() {
  stopAsking(ANSWERED);
  dialog.showModal();
  dialog.querySelector("h2").focus();
}

find("[data-show-notices]").addEventListener("click", showChoices);
question.querySelector('[data-answer="yes"]').addEventListener("click", showChoices);
question.querySelector('[data-answer="no"]').addEventListener("click", () => {
  stopAsking(ANSWERED);
  decline();
});

const closeIfSeen = () => document.hidden || closeNotifications(tag).catch(() => {});
document.addEventListener("visibilitychange", closeIfSeen);
closeIfSeen();
