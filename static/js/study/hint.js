// The Hint button. Its answer stays by the dock until the position changes.

import { parse } from "../morph.js";
import { request } from "../request.js";
import { isIdle } from "../table/moves.js";
import { complain, find, table, version, whenDrawn } from "../table/page.js";

const TIMEOUT_MS = 15000;

const button = find("#hint");
const dock = find(".dock");
dock.after(find("#advice-template").content);
const panel = find("#advice");
const answer = panel.querySelector('[role="status"]');

let shownAt = null; // the version that the panel speaks of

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
  const askedAt = version();
  const body = new FormData(table);
  if (confirmed) body.set("confirmed", "yes");
  let html;
  try {
    const response = await request(button.formAction, { method: "POST", body }, TIMEOUT_MS);
    ({ html } = await response.json());
  } catch {
    return complain(button.dataset.unreachableText);
  }
  if (version() !== askedAt) return;
  close();
  shownAt = askedAt;
  panel.style.setProperty("--dock-height", `${dock.offsetHeight}px`);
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
  if (shownAt !== version()) close();
  button.hidden = !find("#result[hidden]");
  button.disabled = !find('[data-move]:enabled:not([data-move="resign"])');
});
