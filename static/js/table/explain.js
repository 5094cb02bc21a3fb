// A tap on the name of a row, a column or a rule explains it with dice.

const dialog = document.getElementById("explanation");

document.addEventListener("click", (event) => {
  const key = event.target.closest("[data-explain]")?.dataset.explain;
  // The dialog has no padding, so a click on the element itself is a click outside it.
  if (event.target === dialog) dialog.close();
  if (!key) return;
  event.preventDefault();
  for (const topic of dialog.querySelectorAll("[data-topic]")) topic.hidden = topic.dataset.topic !== key;
  dialog.setAttribute("aria-labelledby", `about-${key}`);
  dialog.showModal();
});
