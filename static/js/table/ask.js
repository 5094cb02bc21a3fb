// A button that asks first: it opens the dialog that it names, which any answer closes.

import { table } from "./page.js";

table.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const question = button?.dataset.ask && document.getElementById(button.dataset.ask);
  if (question && !question.open) question.showModal();
  else button?.closest("dialog")?.close();
});
