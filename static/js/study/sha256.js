// SHA-256 (FIPS 180-4) and HMAC (RFC 2104) on arrays of bytes.
// A page on plain http, as on a home network, has no crypto.subtle.

const BLOCK = 64;

const primes = [];
for (let number = 2; primes.length < 64; number++) {
  if (primes.every((prime) => number % prime)) primes.push(number);
}

// The first 32 bits after the point of a root, in whole numbers so that every browser agrees.
function rootBits(number, degree) {
  const scaled = BigInt(number) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) {
    if ((root + bit) ** degree <= scaled) root += bit;
  }
  return Number(BigInt.asIntN(32, root));
}

const INITIAL = primes.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUNDS = primes.map((prime) => rootBits(prime, 3n));

const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

function compress(state, message, offset) {
  const words = new Int32Array(64);
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    if (i < 16) words[i] = message.getInt32(offset + 4 * i);
    else {
      const far = words[i - 15];
      const near = words[i - 2];
      words[i] = words[i - 16] + (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3))
        + words[i - 7] + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
    }
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + words[i];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
}

export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);
  let state = INITIAL;
  for (let offset = 0; offset < padded.length; offset += BLOCK) state = compress(state, message, offset);
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

// For a key no longer than a block, as a seed is.
export function hmac(key, bytes) {
  const masked = (mask) => Array.from({ length: BLOCK }, (_, i) => (key[i] ?? 0) ^ mask);
  return sha256([...masked(0x5c), ...sha256([...masked(0x36), ...bytes])]);
}
