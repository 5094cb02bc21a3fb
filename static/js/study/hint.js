// The Hint button. Its answer stays in the dock until the next roll, box or turn: keeping dice is how
// one follows it.

import { parse } from "../morph.js";
import { request } from "../request.js";
import { isIdle } from "../table/moves.js";
import { complain, find, isOver, table, whenDrawn } from "../table/page.js";

const TIMEOUT_MS = 15000;

const button = find("#hint");
find(".dock").append(find("#advice-template").content);
const panel = find("#advice");
const answer = panel.querySelector('[role="status"]');

let shownAt = null; // the decision that the panel speaks of

const decision = () =>
  [
    find("#status").dataset.turn,
    find("#dice")?.dataset.throw,
    find('[data-box][aria-pressed="true"]')?.dataset.box,
  ].join();

function close() {
  if (panel.contains(document.activeElement)) button.focus({ preventScroll: true });
  shownAt = null;
  panel.hidden = true;
  answer.replaceChildren();
  button.setAttribute("aria-expanded", false);
}

const movesSent = () =>
  isIdle() || new Promise((resolve) => table.addEventListener("table:idle", resolve, { once: true }));

async function ask(confirmed) {
  await movesSent();
  const askedAt = decision();
  const body = new FormData(table);
  if (confirmed) body.set("confirmed", "yes");
  let html;
  try {
    const response = await request(button.formAction, { method: "POST", body }, TIMEOUT_MS);
    ({ html } = await response.json());
  } catch {
    return complain(button.dataset.unreachableText);
  }
  if (decision() !== askedAt) return;
  close();
  shownAt = askedAt;
  panel.hidden = false;
  answer.append(parse(html));
  panel.querySelector(".primary")?.focus({ preventScroll: true });
  button.setAttribute("aria-expanded", true);
}

table.addEventListener("click", (event) => {
  const pressed = event.target.closest("#hint, #advice button");
  if (!pressed) return;
  event.preventDefault();
  if (pressed.name === "confirmed") ask(true);
  else if (panel.hidden) ask(false);
  else close();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());

whenDrawn(() => {
  if (shownAt !== null && (shownAt !== decision() || isOver())) close();
  button.hidden = isOver();
  button.disabled = !find('[data-move]:enabled:not([data-move="resign"])');
});
