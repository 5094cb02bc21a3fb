// What a record says of its dice, against what its seed says. Nothing here touches the page.

import { GAMES } from "/games/record-facts.js";
// A page on plain http, as on a home network, has no crypto.subtle.
import { sha256 } from "js-sha256";
import { FOLLOWERS } from "./order.js";

const MOST_MOVES = 20000;
const MOST_SEATS = 8;

export const isHex32 = (text) => typeof text === "string" && /^[0-9a-f]{64}$/i.test(text);
const toBytes = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));

function face(seed, place) {
  const digest = sha256.hmac.array(seed, place.join(":"));
  return digest.reduce((rest, byte) => (rest * 256 + byte) % 6, 0) + 1;
}

const hasOptions = (record) => record.format === 2 || (record.format === 3 && Object.keys(record.options ?? {}).length > 0);
const leadOf = (record) => (hasOptions(record) ? record.options?.together : 0);

// What the follower needs to know of the game, if it is one. A house game's record says that itself.
function factsOf({ format, game, sheet }) {
  if (format !== 3) return typeof game === "string" && Object.hasOwn(GAMES, game) ? GAMES[game] : null;
  const [columns, rows] = [sheet?.columns, sheet?.rows || []];
  if (game !== "house" || !Array.isArray(columns) || !Array.isArray(rows)) return null;
  const called = columns.filter((column) => column?.fill === "called").map(({ id }) => id);
  return { family: "sheet", turns: columns.length * (6 + rows.length), called };
}

const isRecord = (record) =>
  [1, 2, 3].includes(record?.format) && (!hasOptions(record) || (Number.isInteger(leadOf(record)) && leadOf(record) > 0))
  && factsOf(record) && isHex32(record.seed)
  && Array.isArray(record.seats) && record.seats.length > 0 && record.seats.length <= MOST_SEATS
  && Array.isArray(record.moves) && record.moves.length <= MOST_MOVES;

const isThrow = (logged) =>
  Array.isArray(logged?.slots) && Array.isArray(logged.faces) && logged.slots.length <= 5 && logged.slots.length === logged.faces.length
  && [logged.seat, logged.round, logged.roll, ...logged.slots, ...logged.faces].every(Number.isInteger);

const isMove = (move) => typeof move?.move === "string" && (move.move !== "roll" || isThrow(move.throw));

// Returns null for text that is not a record. Moves count from 1, so `impossibleMove` is 0 for none.
export function audit(text) {
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    return null;
  }
  if (!isRecord(record)) return null;
  const seed = toBytes(record.seed);
  const hash = sha256(seed);
  const throws = record.moves.flatMap((move, index) => {
    if (move?.move !== "roll" || !isThrow(move.throw)) return [];
    const { seat, round, roll, slots, faces } = move.throw;
    const computed = slots.map((slot) => face(seed, [seat, round, roll, slot]));
    const wrong = faces.filter((logged, i) => logged !== computed[i]).length;
    return [{ move: index + 1, logged: faces, computed, wrong }];
  });
  const { family, turns, called } = factsOf(record);
  const follower = FOLLOWERS[family](record.seats.length, turns, leadOf(record), called);
  const impossibleMove = record.moves.findIndex((move) => !isMove(move) || !follower.play(move)) + 1;
  return {
    record,
    seed: record.seed,
    hash,
    claimedHash: typeof record.seed_hash === "string" ? record.seed_hash.toLowerCase() : hash,
    moves: record.moves.length,
    rolls: record.moves.filter((move) => move?.move === "roll").length,
    throws,
    impossibleMove,
    mayBeOver: follower.mayBeOver(),
  };
}
