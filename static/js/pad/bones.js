// The totals of Bones, worked out here while entries wait. A test holds them to games/rules/real_bones.py.

import { arithmetic, boxIn, isOut, put, putTotals } from "./grid.js";

const fresh = () => ({ total: 0, opened: false, tankRounds: 0 });

// Changes both standings, and returns what came of the round.
function play(mine, theirs, points) {
  const { tank, tankRounds, trap, opening } = arithmetic;
  if (!points || (points < opening && (mine.tankRounds || !mine.opened))) {
    const falls = mine.tankRounds === 1;
    Object.assign(mine, falls ? fresh() : { tankRounds: Math.max(mine.tankRounds - 1, 0) });
    if (falls) return "fall";
    return points ? "short" : "bust";
  }
  const total = mine.total + points;
  const [outcome, who, change] = [
    mine.tankRounds && ["win"],
    total >= tank && ["tank", mine, { total: tank, tankRounds }],
    total === trap && ["555", mine, { total: 0 }],
    total === theirs.total && ["kick", theirs, { total: 0 }],
    ["bank"],
  ].find(Boolean);
  Object.assign(mine, { total, opened: true });
  if (who) Object.assign(who, change);
  return outcome;
}

// The rounds' points in the order of play, and who began.
function roundsOf(grid, moves) {
  let starter = Number(grid.dataset.starter);
  const rounds = [];
  const saved = [...grid.querySelectorAll("[data-box]:not(:empty)")].map(({ dataset, textContent }) => ({ ...dataset, points: Number(textContent) }));
  saved.forEach((each) => (rounds[placeOf(each, starter)] = each.points));
  for (const move of moves) {
    if (!rounds.length) starter = move.seat;
    if (move.points === null) rounds.splice(placeOf(move, starter));
    else rounds[placeOf(move, starter)] = move.points;
  }
  return { rounds, starter };
}

const placeOf = ({ seat, box }, starter) => 2 * (box.slice(1) - 1) + Number(Number(seat) !== starter);

function blankRow(model, number) {
  const row = model.cloneNode(true);
  row.querySelector("bdi").textContent = number;
  for (const button of row.querySelectorAll("[data-box]")) {
    Object.assign(button.dataset, { box: `R${number}`, label: button.dataset.label.replace(/\d+$/, number), stays: "" });
    Object.assign(button, { className: "", disabled: true });
    put(button, null);
    button.parentElement.nextElementSibling.replaceChildren();
  }
  return row;
}

export const emptyBoxes = () => [];
export const wipe = (grid) => grid.querySelectorAll("[data-box]").forEach((button) => put(button, null));

// Returns whether the game is over.
export function pencil(grid, moves) {
  const { rounds, starter } = roundsOf(grid, moves);
  const [body, standings] = [grid.querySelector("tbody"), [fresh(), fresh()]];
  const model = body.rows[0];
  body.replaceChildren();
  const boxAt = (place) => {
    const [seat, number] = [(starter + place) % 2, Math.floor(place / 2) + 1];
    if (number > body.rows.length) body.append(blankRow(model, number));
    return Object.assign(boxIn(grid, seat, `R${number}`), { disabled: isOut(grid, seat) });
  };
  let last = null;
  const isWon = rounds.some((points, place) => {
    const seat = (starter + place) % 2;
    const outcome = play(standings[seat], standings[1 - seat], points);
    const note = Object.assign(document.createElement("small"), { textContent: arithmetic.notes[outcome] });
    put((last = boxAt(place)), points);
    last.parentElement.nextElementSibling.replaceChildren(standings[seat].total, note);
    return outcome === "win";
  });
  last?.removeAttribute("data-stays");
  if (!isWon) boxAt(rounds.length);
  if (!rounds.length) boxAt(1);
  for (const { seat, box } of moves) boxIn(grid, seat, box)?.classList.add("pencilled");
  putTotals(grid, standings.map(({ total }) => total));
  return isWon;
}
