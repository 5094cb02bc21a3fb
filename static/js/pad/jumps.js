// Where the grid is wider than the screen, a button for each player brings their columns into view.

const [jumps, paper] = ["jumps", "sheet"].map((id) => document.getElementById(id));
const headOf = (button) => document.getElementById(`seat-${button.dataset.look}`);
const labelsWidth = () => paper.querySelector("tbody th").offsetWidth;

export function markJumps() {
  jumps.hidden = paper.scrollWidth <= paper.clientWidth + 1;
  for (const button of jumps.children) {
    const head = headOf(button);
    button.querySelector("b").textContent = head.querySelector("[data-total]").textContent;
    const middle = head.offsetLeft + head.offsetWidth / 2 - paper.scrollLeft;
    button.setAttribute("aria-current", middle > labelsWidth() && middle < paper.clientWidth);
  }
}

jumps.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) paper.scrollLeft = headOf(button).offsetLeft - labelsWidth();
});
paper.addEventListener("scroll", markJumps, { passive: true });
addEventListener("resize", markJumps);
