// A tap on the name of a row, a column or a rule explains it with dice.
// So does a tap on a box that its column keeps closed, and on a bonus or a sum.

const dialog = document.getElementById("explanation");

function nameOver(cell) {
  if (!cell?.matches(".later")) return cell?.closest(".sum, .bonus")?.querySelector("[data-explain]");
  const heading = cell.closest("table").rows[0].cells[cell.cellIndex];
  // In a free column it is a joker that closes boxes, and the status line says so.
  return heading.matches(".fill-any") ? null : heading.querySelector("[data-explain]");
}

document.addEventListener("click", (event) => {
  const key = (event.target.closest("[data-explain]") ?? nameOver(event.target.closest("td")))?.dataset.explain;
  // The dialog has no padding, so a click on the element itself is a click outside it.
  if (event.target === dialog) dialog.close();
  if (!key) return;
  event.preventDefault();
  for (const topic of dialog.querySelectorAll("[data-topic]")) topic.hidden = topic.dataset.topic !== key;
  dialog.setAttribute("aria-labelledby", `about-${key}`);
  dialog.showModal();
});
