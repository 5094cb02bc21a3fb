// Reading and marking a grid, on the page or in a copy of it.

export const arithmetic = JSON.parse(document.getElementById("arithmetic").textContent);

export const boxIn = (grid, seat, box) => grid.querySelector(`[data-seat="${seat}"][data-box="${box}"]`);
export const isFilled = (button) => button.textContent !== "";
export const isOut = (grid, seat) => grid.querySelector(`#seat-${seat}`).classList.contains("out");
export const seatsIn = (grid) => [...grid.querySelectorAll("[data-total]")].map((_, seat) => seat);

export function put(button, points) {
  button.textContent = points ?? "";
  button.setAttribute("aria-label", button.dataset.label + (isFilled(button) ? `: ${points}` : ""));
}

export function putTotals(grid, totals) {
  const playing = totals.filter((_, seat) => !isOut(grid, seat));
  const best = Math.max(...playing);
  grid.querySelectorAll("[data-total]").forEach((place, seat) => {
    place.textContent = totals[seat];
    place.previousElementSibling.hidden = totals[seat] < best || isOut(grid, seat) || playing.every((total) => total === best);
  });
}
