// Follows a record's moves just far enough to know which throw is due at each roll. Without
// this, a server could log true dice from the wrong place on the tape.
//
// A follower has a method for each move of its game, which returns false for an impossible one.

const SLOTS = [0, 1, 2, 3, 4];
const without = (slots, others) => slots.filter((slot) => !others.includes(slot));

const isDue = (logged, seat, round, roll, slots) =>
  slots.length > 0 && JSON.stringify([logged?.seat, logged?.round, logged?.roll, logged?.slots]) === JSON.stringify([seat, round, roll, slots]);

// With a `lead`, everyone plays at once, and may get that many boxes ahead.
// A pencil in one of the `called` columns stays through a roll.
function sheetGame(seatCount, turns, lead, called = []) {
  const newHand = () => ({ rolls: 0, kept: [], pencilled: false, calling: false });
  const seats = Array.from({ length: seatCount }, () => ({ round: 1, out: false, ...newHand() }));
  const canPlay = (seat) => seats[seat]?.round <= turns && !seats[seat].out;
  const following = () => seats.map((_, step) => (turn + 1 + step) % seatCount).find(canPlay) ?? null;
  let turn = 0;
  const moves = {
    roll(move, seat) {
      seat.pencilled = seat.calling;
      return ++seat.rolls <= 3 && isDue(move.throw, turn, seat.round, seat.rolls, without(SLOTS, seat.kept));
    },
    keep({ slots }, seat) {
      seat.kept = slots;
      return Array.isArray(slots) && [1, 2].includes(seat.rolls);
    },
    choose({ box }, seat) {
      seat.pencilled = true;
      seat.calling = typeof box === "string" && called.includes(box.split(":")[0]);
      return seat.rolls > 0;
    },
    pass({ to }, seat) {
      if (lead && !seat.pencilled) return false;
      if (seat.pencilled) Object.assign(seat, newHand(), { round: seat.round + 1 });
      turn = following() === null ? null : ((lead ? null : to) ?? following());
      return turn === null || (Number.isInteger(turn) && canPlay(turn));
    },
    resign({ seat }) {
      if (!Number.isInteger(seat) || seats[seat]?.out !== false) return false;
      seats[seat].out = true;
      if (seats.filter(({ out }) => !out).length < 2) turn = null;
      else if (turn === seat) turn = following();
      return true;
    },
  };
  function takeDice({ move, seat }) {
    if (!lead || move === "resign") return true;
    if (!Number.isInteger(seat) || !canPlay(seat)) return false;
    turn = seat;
    return seats.every(({ out, round }) => out || seats[seat].round - round < lead);
  }
  return {
    play: (move) => turn !== null && Object.hasOwn(moves, move.move) && takeDice(move) && moves[move.move](move, seats[turn]),
    mayBeOver: () => turn === null,
  };
}

// Every straight holds a 5, so straights need no line of their own.
function isBust(faces) {
  const alike = (face) => faces.filter((other) => other === face).length;
  const trousers = faces.length === 2 && faces[0] === faces[1];
  return !trousers && !faces.some((face) => face === 1 || face === 5 || alike(face) >= 3);
}

function bones() {
  const rounds = [0, 0];
  let [turn, rolls, thrown, kept, opening, latest] = [0, 0, [], [], [], ""];

  function endRound() {
    rounds[turn]++;
    [turn, rolls, thrown, kept] = [1 - turn, 0, [], []];
  }

  function throwForStart(logged) {
    if (!isDue(logged, turn, 0, Math.floor(opening.length / 2) + 1, [0])) return false;
    opening.push(logged.faces[0]);
    const [first, second] = opening.slice(-2);
    if (turn === 0 || first === second) turn = 1 - turn;
    else [turn, opening] = [first > second ? 0 : 1, null];
    return true;
  }

  const moves = {
    roll({ throw: logged }) {
      if (opening) return throwForStart(logged);
      const loose = without(thrown, kept);
      if (!isDue(logged, turn, rounds[turn] + 1, ++rolls, loose.length ? loose : SLOTS)) return false;
      [thrown, kept] = [logged.slots, []];
      if (isBust(logged.faces)) endRound();
      return true;
    },
    keep({ slots }) {
      kept = slots;
      return Array.isArray(slots) && thrown.length > 0 && without(slots, thrown).length === 0;
    },
    bank() {
      if (!kept.length) return false;
      endRound();
      return true;
    },
    resign: () => true,
  };
  return {
    play(move) {
      if (latest === "resign" || !Object.hasOwn(moves, move.move)) return false;
      latest = move.move;
      return moves[latest](move);
    },
    mayBeOver: () => latest === "bank" || latest === "resign",
  };
}

// For each family of games, as `Rules.family` names them.
export const FOLLOWERS = { sheet: sheetGame, bones };
