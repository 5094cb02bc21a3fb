/* Includes js-sha256.

Copyright (c) 2014-2026 Chen, Yi-Cyuan

MIT License

Permission is hereby granted, free of charge, to any person obtaining
a copy of this software and associated documentation files (the
"Software"), to deal in the Software without restriction, including
without limitation the rights to use, copy, modify, merge, publish,
distribute, sublicense, and/or sell copies of the Software, and to
permit persons to whom the Software is furnished to do so, subject to
the following conditions:

The above copyright notice and this permission notice shall be
included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE
LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION
OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION
WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
*/

// static/js/storage.js
function using(area, action) {
  try {
    return action(window[area]);
  } catch {
    return null;
  }
}
var recall = (name, area = "localStorage") => using(area, (storage) => storage.getItem(name));

// static/js/study/audit.js
import { GAMES } from "/games/record-facts.js";

// node_modules/js-sha256/src/shared.mjs
var INPUT_ERROR = "input is invalid type";
var FINALIZE_ERROR = "finalize already called";
var ARRAY_BUFFER = typeof ArrayBuffer !== "undefined";
var formatMessage = function(message) {
  var type = typeof message;
  if (type === "string") {
    return [message, true];
  }
  if (Array.isArray(message)) {
    return [message, false];
  }
  if (ARRAY_BUFFER && message) {
    if (message.constructor === ArrayBuffer) {
      return [new Uint8Array(message), false];
    } else if (ArrayBuffer.isView(message)) {
      return [new Uint8Array(message.buffer, message.byteOffset, message.byteLength), false];
    }
  }
  throw new Error(INPUT_ERROR);
};

// node_modules/js-sha256/src/core.mjs
var HEX_CHARS = "0123456789abcdef".split("");
var EXTRA = [-2147483648, 8388608, 32768, 128];
var SHIFT = [24, 16, 8, 0];
var K = [
  1116352408,
  1899447441,
  3049323471,
  3921009573,
  961987163,
  1508970993,
  2453635748,
  2870763221,
  3624381080,
  310598401,
  607225278,
  1426881987,
  1925078388,
  2162078206,
  2614888103,
  3248222580,
  3835390401,
  4022224774,
  264347078,
  604807628,
  770255983,
  1249150122,
  1555081692,
  1996064986,
  2554220882,
  2821834349,
  2952996808,
  3210313671,
  3336571891,
  3584528711,
  113926993,
  338241895,
  666307205,
  773529912,
  1294757372,
  1396182291,
  1695183700,
  1986661051,
  2177026350,
  2456956037,
  2730485921,
  2820302411,
  3259730800,
  3345764771,
  3516065817,
  3600352804,
  4094571909,
  275423344,
  430227734,
  506948616,
  659060556,
  883997877,
  958139571,
  1322822218,
  1537002063,
  1747873779,
  1955562222,
  2024104815,
  2227730452,
  2361852424,
  2428436474,
  2756734187,
  3204031479,
  3329325298
];
var OUTPUT_TYPES = ["hex", "array", "digest", "arrayBuffer"];
var blocks = [];
var createOutputMethod = function(outputType, is224) {
  return function(message) {
    return new Sha256(is224, true).update(message)[outputType]();
  };
};
var createMethod = function(is224) {
  var method = createOutputMethod("hex", is224);
  method.create = function() {
    return new Sha256(is224);
  };
  method.update = function(message) {
    return method.create().update(message);
  };
  for (var i = 0; i < OUTPUT_TYPES.length; ++i) {
    var type = OUTPUT_TYPES[i];
    method[type] = createOutputMethod(type, is224);
  }
  return method;
};
var createHmacOutputMethod = function(outputType, is224) {
  return function(key, message) {
    return new HmacSha256(key, is224, true).update(message)[outputType]();
  };
};
var createHmacMethod = function(is224) {
  var method = createHmacOutputMethod("hex", is224);
  method.create = function(key) {
    return new HmacSha256(key, is224);
  };
  method.update = function(key, message) {
    return method.create(key).update(message);
  };
  for (var i = 0; i < OUTPUT_TYPES.length; ++i) {
    var type = OUTPUT_TYPES[i];
    method[type] = createHmacOutputMethod(type, is224);
  }
  return method;
};
function Sha256(is224, sharedMemory) {
  if (sharedMemory) {
    blocks[0] = blocks[16] = blocks[1] = blocks[2] = blocks[3] = blocks[4] = blocks[5] = blocks[6] = blocks[7] = blocks[8] = blocks[9] = blocks[10] = blocks[11] = blocks[12] = blocks[13] = blocks[14] = blocks[15] = 0;
    this.blocks = blocks;
  } else {
    this.blocks = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  }
  if (is224) {
    this.h0 = 3238371032;
    this.h1 = 914150663;
    this.h2 = 812702999;
    this.h3 = 4144912697;
    this.h4 = 4290775857;
    this.h5 = 1750603025;
    this.h6 = 1694076839;
    this.h7 = 3204075428;
  } else {
    this.h0 = 1779033703;
    this.h1 = 3144134277;
    this.h2 = 1013904242;
    this.h3 = 2773480762;
    this.h4 = 1359893119;
    this.h5 = 2600822924;
    this.h6 = 528734635;
    this.h7 = 1541459225;
  }
  this.block = this.start = this.bytes = this.hBytes = 0;
  this.finalized = this.hashed = false;
  this.first = true;
  this.is224 = is224;
}
Sha256.prototype.update = function(message) {
  if (this.finalized) {
    throw new Error(FINALIZE_ERROR);
  }
  var result = formatMessage(message);
  message = result[0];
  var isString = result[1];
  var code, code2, index = 0, i, length = message.length, blocks2 = this.blocks;
  while (index < length) {
    if (this.hashed) {
      this.hashed = false;
      blocks2[0] = this.block;
      this.block = blocks2[16] = blocks2[1] = blocks2[2] = blocks2[3] = blocks2[4] = blocks2[5] = blocks2[6] = blocks2[7] = blocks2[8] = blocks2[9] = blocks2[10] = blocks2[11] = blocks2[12] = blocks2[13] = blocks2[14] = blocks2[15] = 0;
    }
    if (isString) {
      for (i = this.start; index < length && i < 64; ++index) {
        code = message.charCodeAt(index);
        if (code < 128) {
          blocks2[i >>> 2] |= code << SHIFT[i++ & 3];
        } else if (code < 2048) {
          blocks2[i >>> 2] |= (192 | code >>> 6) << SHIFT[i++ & 3];
          blocks2[i >>> 2] |= (128 | code & 63) << SHIFT[i++ & 3];
        } else if (code < 55296 || code >= 57344) {
          blocks2[i >>> 2] |= (224 | code >>> 12) << SHIFT[i++ & 3];
          blocks2[i >>> 2] |= (128 | code >>> 6 & 63) << SHIFT[i++ & 3];
          blocks2[i >>> 2] |= (128 | code & 63) << SHIFT[i++ & 3];
        } else if (code < 56320 && (code2 = message.charCodeAt(index + 1)) >= 56320 && code2 < 57344) {
          ++index;
          code = 65536 + ((code & 1023) << 10 | code2 & 1023);
          blocks2[i >>> 2] |= (240 | code >>> 18) << SHIFT[i++ & 3];
          blocks2[i >>> 2] |= (128 | code >>> 12 & 63) << SHIFT[i++ & 3];
          blocks2[i >>> 2] |= (128 | code >>> 6 & 63) << SHIFT[i++ & 3];
          blocks2[i >>> 2] |= (128 | code & 63) << SHIFT[i++ & 3];
        } else {
          blocks2[i >>> 2] |= 239 << SHIFT[i++ & 3];
          blocks2[i >>> 2] |= 191 << SHIFT[i++ & 3];
          blocks2[i >>> 2] |= 189 << SHIFT[i++ & 3];
        }
      }
    } else {
      for (i = this.start; index < length && i < 64; ++index) {
        blocks2[i >>> 2] |= message[index] << SHIFT[i++ & 3];
      }
    }
    this.lastByteIndex = i;
    this.bytes += i - this.start;
    if (i >= 64) {
      this.block = blocks2[16];
      this.start = i - 64;
      this.hash();
      this.hashed = true;
    } else {
      this.start = i;
    }
  }
  if (this.bytes > 4294967295) {
    this.hBytes += this.bytes / 4294967296 << 0;
    this.bytes = this.bytes % 4294967296;
  }
  return this;
};
Sha256.prototype.finalize = function() {
  if (this.finalized) {
    return;
  }
  this.finalized = true;
  var blocks2 = this.blocks, i = this.lastByteIndex;
  blocks2[16] = this.block;
  blocks2[i >>> 2] |= EXTRA[i & 3];
  this.block = blocks2[16];
  if (i >= 56) {
    if (!this.hashed) {
      this.hash();
    }
    blocks2[0] = this.block;
    blocks2[16] = blocks2[1] = blocks2[2] = blocks2[3] = blocks2[4] = blocks2[5] = blocks2[6] = blocks2[7] = blocks2[8] = blocks2[9] = blocks2[10] = blocks2[11] = blocks2[12] = blocks2[13] = blocks2[14] = blocks2[15] = 0;
  }
  blocks2[14] = this.hBytes << 3 | this.bytes >>> 29;
  blocks2[15] = this.bytes << 3;
  this.hash();
};
Sha256.prototype.hash = function() {
  var a = this.h0, b = this.h1, c = this.h2, d = this.h3, e = this.h4, f = this.h5, g = this.h6, h = this.h7, blocks2 = this.blocks, j, s0, s1, maj, t1, t2, ch, ab, da, cd, bc;
  for (j = 16; j < 64; ++j) {
    t1 = blocks2[j - 15];
    s0 = (t1 >>> 7 | t1 << 25) ^ (t1 >>> 18 | t1 << 14) ^ t1 >>> 3;
    t1 = blocks2[j - 2];
    s1 = (t1 >>> 17 | t1 << 15) ^ (t1 >>> 19 | t1 << 13) ^ t1 >>> 10;
    blocks2[j] = blocks2[j - 16] + s0 + blocks2[j - 7] + s1 << 0;
  }
  bc = b & c;
  for (j = 0; j < 64; j += 4) {
    if (this.first) {
      if (this.is224) {
        ab = 300032;
        t1 = blocks2[0] - 1413257819;
        h = t1 - 150054599 << 0;
        d = t1 + 24177077 << 0;
      } else {
        ab = 704751109;
        t1 = blocks2[0] - 210244248;
        h = t1 - 1521486534 << 0;
        d = t1 + 143694565 << 0;
      }
      this.first = false;
    } else {
      s0 = (a >>> 2 | a << 30) ^ (a >>> 13 | a << 19) ^ (a >>> 22 | a << 10);
      s1 = (e >>> 6 | e << 26) ^ (e >>> 11 | e << 21) ^ (e >>> 25 | e << 7);
      ab = a & b;
      maj = ab ^ a & c ^ bc;
      ch = e & f ^ ~e & g;
      t1 = h + s1 + ch + K[j] + blocks2[j];
      t2 = s0 + maj;
      h = d + t1 << 0;
      d = t1 + t2 << 0;
    }
    s0 = (d >>> 2 | d << 30) ^ (d >>> 13 | d << 19) ^ (d >>> 22 | d << 10);
    s1 = (h >>> 6 | h << 26) ^ (h >>> 11 | h << 21) ^ (h >>> 25 | h << 7);
    da = d & a;
    maj = da ^ d & b ^ ab;
    ch = h & e ^ ~h & f;
    t1 = g + s1 + ch + K[j + 1] + blocks2[j + 1];
    t2 = s0 + maj;
    g = c + t1 << 0;
    c = t1 + t2 << 0;
    s0 = (c >>> 2 | c << 30) ^ (c >>> 13 | c << 19) ^ (c >>> 22 | c << 10);
    s1 = (g >>> 6 | g << 26) ^ (g >>> 11 | g << 21) ^ (g >>> 25 | g << 7);
    cd = c & d;
    maj = cd ^ c & a ^ da;
    ch = g & h ^ ~g & e;
    t1 = f + s1 + ch + K[j + 2] + blocks2[j + 2];
    t2 = s0 + maj;
    f = b + t1 << 0;
    b = t1 + t2 << 0;
    s0 = (b >>> 2 | b << 30) ^ (b >>> 13 | b << 19) ^ (b >>> 22 | b << 10);
    s1 = (f >>> 6 | f << 26) ^ (f >>> 11 | f << 21) ^ (f >>> 25 | f << 7);
    bc = b & c;
    maj = bc ^ b & d ^ cd;
    ch = f & g ^ ~f & h;
    t1 = e + s1 + ch + K[j + 3] + blocks2[j + 3];
    t2 = s0 + maj;
    e = a + t1 << 0;
    a = t1 + t2 << 0;
    this.chromeBugWorkAround = true;
  }
  this.h0 = this.h0 + a << 0;
  this.h1 = this.h1 + b << 0;
  this.h2 = this.h2 + c << 0;
  this.h3 = this.h3 + d << 0;
  this.h4 = this.h4 + e << 0;
  this.h5 = this.h5 + f << 0;
  this.h6 = this.h6 + g << 0;
  this.h7 = this.h7 + h << 0;
};
Sha256.prototype.hex = function() {
  this.finalize();
  var h0 = this.h0, h1 = this.h1, h2 = this.h2, h3 = this.h3, h4 = this.h4, h5 = this.h5, h6 = this.h6, h7 = this.h7;
  var hex = HEX_CHARS[h0 >>> 28 & 15] + HEX_CHARS[h0 >>> 24 & 15] + HEX_CHARS[h0 >>> 20 & 15] + HEX_CHARS[h0 >>> 16 & 15] + HEX_CHARS[h0 >>> 12 & 15] + HEX_CHARS[h0 >>> 8 & 15] + HEX_CHARS[h0 >>> 4 & 15] + HEX_CHARS[h0 & 15] + HEX_CHARS[h1 >>> 28 & 15] + HEX_CHARS[h1 >>> 24 & 15] + HEX_CHARS[h1 >>> 20 & 15] + HEX_CHARS[h1 >>> 16 & 15] + HEX_CHARS[h1 >>> 12 & 15] + HEX_CHARS[h1 >>> 8 & 15] + HEX_CHARS[h1 >>> 4 & 15] + HEX_CHARS[h1 & 15] + HEX_CHARS[h2 >>> 28 & 15] + HEX_CHARS[h2 >>> 24 & 15] + HEX_CHARS[h2 >>> 20 & 15] + HEX_CHARS[h2 >>> 16 & 15] + HEX_CHARS[h2 >>> 12 & 15] + HEX_CHARS[h2 >>> 8 & 15] + HEX_CHARS[h2 >>> 4 & 15] + HEX_CHARS[h2 & 15] + HEX_CHARS[h3 >>> 28 & 15] + HEX_CHARS[h3 >>> 24 & 15] + HEX_CHARS[h3 >>> 20 & 15] + HEX_CHARS[h3 >>> 16 & 15] + HEX_CHARS[h3 >>> 12 & 15] + HEX_CHARS[h3 >>> 8 & 15] + HEX_CHARS[h3 >>> 4 & 15] + HEX_CHARS[h3 & 15] + HEX_CHARS[h4 >>> 28 & 15] + HEX_CHARS[h4 >>> 24 & 15] + HEX_CHARS[h4 >>> 20 & 15] + HEX_CHARS[h4 >>> 16 & 15] + HEX_CHARS[h4 >>> 12 & 15] + HEX_CHARS[h4 >>> 8 & 15] + HEX_CHARS[h4 >>> 4 & 15] + HEX_CHARS[h4 & 15] + HEX_CHARS[h5 >>> 28 & 15] + HEX_CHARS[h5 >>> 24 & 15] + HEX_CHARS[h5 >>> 20 & 15] + HEX_CHARS[h5 >>> 16 & 15] + HEX_CHARS[h5 >>> 12 & 15] + HEX_CHARS[h5 >>> 8 & 15] + HEX_CHARS[h5 >>> 4 & 15] + HEX_CHARS[h5 & 15] + HEX_CHARS[h6 >>> 28 & 15] + HEX_CHARS[h6 >>> 24 & 15] + HEX_CHARS[h6 >>> 20 & 15] + HEX_CHARS[h6 >>> 16 & 15] + HEX_CHARS[h6 >>> 12 & 15] + HEX_CHARS[h6 >>> 8 & 15] + HEX_CHARS[h6 >>> 4 & 15] + HEX_CHARS[h6 & 15];
  if (!this.is224) {
    hex += HEX_CHARS[h7 >>> 28 & 15] + HEX_CHARS[h7 >>> 24 & 15] + HEX_CHARS[h7 >>> 20 & 15] + HEX_CHARS[h7 >>> 16 & 15] + HEX_CHARS[h7 >>> 12 & 15] + HEX_CHARS[h7 >>> 8 & 15] + HEX_CHARS[h7 >>> 4 & 15] + HEX_CHARS[h7 & 15];
  }
  return hex;
};
Sha256.prototype.toString = Sha256.prototype.hex;
Sha256.prototype.digest = function() {
  this.finalize();
  var h0 = this.h0, h1 = this.h1, h2 = this.h2, h3 = this.h3, h4 = this.h4, h5 = this.h5, h6 = this.h6, h7 = this.h7;
  var arr = [
    h0 >>> 24 & 255,
    h0 >>> 16 & 255,
    h0 >>> 8 & 255,
    h0 & 255,
    h1 >>> 24 & 255,
    h1 >>> 16 & 255,
    h1 >>> 8 & 255,
    h1 & 255,
    h2 >>> 24 & 255,
    h2 >>> 16 & 255,
    h2 >>> 8 & 255,
    h2 & 255,
    h3 >>> 24 & 255,
    h3 >>> 16 & 255,
    h3 >>> 8 & 255,
    h3 & 255,
    h4 >>> 24 & 255,
    h4 >>> 16 & 255,
    h4 >>> 8 & 255,
    h4 & 255,
    h5 >>> 24 & 255,
    h5 >>> 16 & 255,
    h5 >>> 8 & 255,
    h5 & 255,
    h6 >>> 24 & 255,
    h6 >>> 16 & 255,
    h6 >>> 8 & 255,
    h6 & 255
  ];
  if (!this.is224) {
    arr.push(h7 >>> 24 & 255, h7 >>> 16 & 255, h7 >>> 8 & 255, h7 & 255);
  }
  return arr;
};
Sha256.prototype.array = Sha256.prototype.digest;
Sha256.prototype.arrayBuffer = function() {
  this.finalize();
  var buffer = new ArrayBuffer(this.is224 ? 28 : 32);
  var dataView = new DataView(buffer);
  dataView.setUint32(0, this.h0);
  dataView.setUint32(4, this.h1);
  dataView.setUint32(8, this.h2);
  dataView.setUint32(12, this.h3);
  dataView.setUint32(16, this.h4);
  dataView.setUint32(20, this.h5);
  dataView.setUint32(24, this.h6);
  if (!this.is224) {
    dataView.setUint32(28, this.h7);
  }
  return buffer;
};
function HmacSha256(key, is224, sharedMemory) {
  var i, result = formatMessage(key);
  key = result[0];
  if (result[1]) {
    var bytes = [], length = key.length, index = 0, code, code2;
    for (i = 0; i < length; ++i) {
      code = key.charCodeAt(i);
      if (code < 128) {
        bytes[index++] = code;
      } else if (code < 2048) {
        bytes[index++] = 192 | code >>> 6;
        bytes[index++] = 128 | code & 63;
      } else if (code < 55296 || code >= 57344) {
        bytes[index++] = 224 | code >>> 12;
        bytes[index++] = 128 | code >>> 6 & 63;
        bytes[index++] = 128 | code & 63;
      } else if (code < 56320 && (code2 = key.charCodeAt(i + 1)) >= 56320 && code2 < 57344) {
        ++i;
        code = 65536 + ((code & 1023) << 10 | code2 & 1023);
        bytes[index++] = 240 | code >>> 18;
        bytes[index++] = 128 | code >>> 12 & 63;
        bytes[index++] = 128 | code >>> 6 & 63;
        bytes[index++] = 128 | code & 63;
      } else {
        bytes[index++] = 239;
        bytes[index++] = 191;
        bytes[index++] = 189;
      }
    }
    key = bytes;
  }
  if (key.length > 64) {
    key = new Sha256(is224, true).update(key).array();
  }
  var oKeyPad = [], iKeyPad = [];
  for (i = 0; i < 64; ++i) {
    var b = key[i] || 0;
    oKeyPad[i] = 92 ^ b;
    iKeyPad[i] = 54 ^ b;
  }
  Sha256.call(this, is224, sharedMemory);
  this.update(iKeyPad);
  this.oKeyPad = oKeyPad;
  this.inner = true;
  this.sharedMemory = sharedMemory;
}
HmacSha256.prototype = new Sha256();
HmacSha256.prototype.finalize = function() {
  Sha256.prototype.finalize.call(this);
  if (this.inner) {
    this.inner = false;
    var innerHash = this.array();
    Sha256.call(this, this.is224, this.sharedMemory);
    this.update(this.oKeyPad);
    this.update(innerHash);
    Sha256.prototype.finalize.call(this);
  }
};
var sha256 = createMethod();
var sha224 = createMethod(true);
sha256.sha256 = sha256;
sha256.sha224 = sha224;
sha256.hmac = createHmacMethod();
sha224.hmac = createHmacMethod(true);

// static/js/study/order.js
var SLOTS = [0, 1, 2, 3, 4];
var without = (slots, others) => slots.filter((slot) => !others.includes(slot));
var isDue = (logged, seat, round, roll, slots) => slots.length > 0 && JSON.stringify([logged?.seat, logged?.round, logged?.roll, logged?.slots]) === JSON.stringify([seat, round, roll, slots]);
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
      turn = following() === null ? null : (lead ? null : to) ?? following();
      return turn === null || Number.isInteger(turn) && canPlay(turn);
    },
    resign({ seat }) {
      if (!Number.isInteger(seat) || seats[seat]?.out !== false) return false;
      seats[seat].out = true;
      if (seats.filter(({ out }) => !out).length < 2) turn = null;
      else if (turn === seat) turn = following();
      return true;
    }
  };
  function takeDice({ move, seat }) {
    if (!lead || move === "resign") return true;
    if (!Number.isInteger(seat) || !canPlay(seat)) return false;
    turn = seat;
    return seats.every(({ out, round }) => out || seats[seat].round - round < lead);
  }
  return {
    play: (move) => turn !== null && Object.hasOwn(moves, move.move) && takeDice(move) && moves[move.move](move, seats[turn]),
    mayBeOver: () => turn === null
  };
}
function isBust(faces) {
  const alike = (face2) => faces.filter((other) => other === face2).length;
  const trousers = faces.length === 2 && faces[0] === faces[1];
  return !trousers && !faces.some((face2) => face2 === 1 || face2 === 5 || alike(face2) >= 3);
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
    resign: () => true
  };
  return {
    play(move) {
      if (latest === "resign" || !Object.hasOwn(moves, move.move)) return false;
      latest = move.move;
      return moves[latest](move);
    },
    mayBeOver: () => latest === "bank" || latest === "resign"
  };
}
var FOLLOWERS = { sheet: sheetGame, bones };

// static/js/study/audit.js
var MOST_MOVES = 2e4;
var MOST_SEATS = 8;
var isHex32 = (text) => typeof text === "string" && /^[0-9a-f]{64}$/i.test(text);
var toBytes = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));
function face(seed, place) {
  const digest = sha256.hmac.array(seed, place.join(":"));
  return digest.reduce((rest, byte) => (rest * 256 + byte) % 6, 0) + 1;
}
var hasOptions = (record) => record.format === 2 || record.format === 3 && Object.keys(record.options ?? {}).length > 0;
var leadOf = (record) => hasOptions(record) ? record.options?.together : 0;
function factsOf({ format, game: game2, sheet }) {
  if (format !== 3) return typeof game2 === "string" && Object.hasOwn(GAMES, game2) ? GAMES[game2] : null;
  const [columns, rows] = [sheet?.columns, sheet?.rows || []];
  if (game2 !== "house" || !Array.isArray(columns) || !Array.isArray(rows)) return null;
  const called = columns.filter((column) => column?.fill === "called").map(({ id }) => id);
  return { family: "sheet", turns: columns.length * (6 + rows.length), called };
}
var isRecord = (record) => [1, 2, 3].includes(record?.format) && (!hasOptions(record) || Number.isInteger(leadOf(record)) && leadOf(record) > 0) && factsOf(record) && isHex32(record.seed) && Array.isArray(record.seats) && record.seats.length > 0 && record.seats.length <= MOST_SEATS && Array.isArray(record.moves) && record.moves.length <= MOST_MOVES;
var isThrow = (logged) => Array.isArray(logged?.slots) && Array.isArray(logged.faces) && logged.slots.length <= 5 && logged.slots.length === logged.faces.length && [logged.seat, logged.round, logged.roll, ...logged.slots, ...logged.faces].every(Number.isInteger);
var isMove = (move) => typeof move?.move === "string" && (move.move !== "roll" || isThrow(move.throw));
function audit(text) {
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
    mayBeOver: follower.mayBeOver()
  };
}

// static/js/study/compare.js
import { DEFAULT_NAMES, ERASED_NAME } from "/games/record-facts.js";
var COMPARED_APART = ["id", "seats", "moves"];
var isObject = (value) => typeof value === "object" && value !== null;
var keysOf = (one, other) => [.../* @__PURE__ */ new Set([...Object.keys(one), ...Object.keys(other)])];
function same(own, theirs) {
  if (!isObject(own) || !isObject(theirs)) return own === theirs;
  return Array.isArray(own) === Array.isArray(theirs) && keysOf(own, theirs).every((key) => same(own[key], theirs[key]));
}
function sameSeat(own, theirs) {
  const bothUnnamed = DEFAULT_NAMES.includes(own?.name) && DEFAULT_NAMES.includes(theirs?.name);
  const renamed = bothUnnamed || own?.name === ERASED_NAME && typeof theirs?.name === "string";
  return same(own, renamed ? { ...theirs, name: own.name } : theirs);
}
function firstDifference(own, theirs, alike) {
  const length = Math.max(own.length, theirs.length);
  return Array.from({ length }).findIndex((_, index) => !alike(own[index], theirs[index])) + 1;
}
var inSmallLetters = (value) => typeof value === "string" ? value.toLowerCase() : value;
var heading = (record) => ({ ...record, seed: inSmallLetters(record.seed), seed_hash: inSmallLetters(record.seed_hash) });
function compare(own, file) {
  const unverified = own.seats.flatMap(({ name }, seat) => {
    const earlier = file.seats[seat]?.name;
    return name === ERASED_NAME && typeof earlier === "string" && earlier !== name ? [earlier] : [];
  });
  const sameMove = (mine2, theirs2) => same(mine2, mine2?.by === null && unverified.includes(theirs2?.by) ? { ...theirs2, by: null } : theirs2);
  const [mine, theirs] = [heading(own), heading(file)];
  return {
    field: keysOf(mine, theirs).find((key) => !COMPARED_APART.includes(key) && !same(mine[key], theirs[key])),
    seat: firstDifference(own.seats, file.seats, sameSeat),
    move: firstDifference(own.moves, file.moves, sameMove),
    unverified
  };
}

// static/js/study/check.js
var MOST_BYTES = 1e7;
var byId = (id) => document.getElementById(id);
var card = byId("check");
var game = card.dataset;
var sentences = new Map([...card.querySelectorAll("[data-say]")].map((line) => [line, line.textContent]));
var sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
var subject = null;
function say(verdict, lines) {
  const said = { ...lines, [verdict]: {} };
  for (const [line, text] of sentences) {
    const values = said[line.dataset.say];
    line.hidden = !values;
    if (values) line.textContent = text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }
  game.verdict = verdict;
}
function pastedHash() {
  const text = byId("pasted").value.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "").toLowerCase();
  const faulty = text !== "" && !isHex32(text);
  byId("pasted-fault").hidden = !faulty;
  byId("pasted").setAttribute("aria-invalid", faulty);
  return faulty ? "" : text;
}
function judge({ result, file, differences }, pasted) {
  const lines = {};
  let failed = false;
  function note(name, values = {}) {
    lines[name] = values;
  }
  function test(holds, pass, failure, values) {
    note(holds ? pass : failure, values);
    failed ||= !holds;
  }
  const isThisGame = !file || Boolean(differences);
  if (file) note("file", { file });
  if (!isThisGame) ["other-game", "not-checked"].forEach((name) => note(name));
  if (differences) {
    const { move, seat, field, unverified } = differences;
    const differs = move || seat || field !== void 0;
    test(!move, "", "move-differs", { move });
    test(!seat, "", "seat-differs", { seat });
    test(field === void 0, "", "field-differs", { field });
    note(differs ? "shared-seed" : "same-record");
    if (unverified.length) note("names-gone", { names: unverified.join(", ") });
  }
  const differing = result.throws.filter(({ wrong }) => wrong);
  test(!differing.length, "dice-fit", "dice-differ", {
    dice: sum(result.throws.map(({ logged }) => logged.length)),
    wrong: sum(differing.map(({ wrong }) => wrong)),
    move: differing[0]?.move
  });
  note(differing.length ? "wrong-throws" : "all-throws");
  const isWhole = result.mayBeOver && (!isThisGame || result.moves === Number(game.moves));
  const disorder = result.impossibleMove ? "out-of-order" : "cut-short";
  const isProvenWhole = !file || "same-record" in lines;
  test(!result.impossibleMove && isWhole, isProvenWhole ? "in-order" : "throws-due", disorder, { move: result.impossibleMove });
  const seen = isThisGame && recall(`seed-hash:${game.address}`);
  const claims = file ? [result.claimedHash] : [result.claimedHash, game.seedHash];
  test(claims.every((hash) => hash === result.hash), "", "record-hash-differs");
  if (seen) test(seen === result.hash, "seen-hash-fits", "seen-hash-differs", { hash: seen });
  if (pasted) test(pasted === result.hash, "pasted-hash-fits", "pasted-hash-differs");
  if (!seen && !pasted) note("no-hash");
  say(failed ? "failed" : seen || pasted ? "passed" : "unwitnessed", lines);
}
function picture(faces, others) {
  const dice = Object.assign(document.createElement("span"), { className: "dice" });
  dice.setAttribute("role", "img");
  dice.setAttribute("aria-label", faces.join(", "));
  faces.forEach((face2, i) => {
    const className = `die f${face2}${face2 === others[i] ? "" : " differs"}`;
    dice.append(Object.assign(document.createElement("span"), { className }));
  });
  return dice;
}
function listThrows() {
  const body = byId("throws").querySelector("tbody");
  body.replaceChildren();
  if (!byId("throws").open || !subject?.result) return;
  const differing = subject.result.throws.filter(({ wrong }) => wrong);
  for (const { move, logged, computed } of differing.length ? differing : subject.result.throws) {
    const row = body.insertRow();
    for (const content of [move, picture(logged, computed), picture(computed, logged)]) row.insertCell().append(content);
  }
}
function showEvidence({ seed, hash, throws }) {
  const faces = throws.flatMap(({ computed }) => computed);
  card.querySelectorAll("[data-count]").forEach((count, i) => {
    count.textContent = faces.filter((face2) => face2 === i + 1).length;
  });
  byId("seed").textContent = seed;
  byId("hash").textContent = hash;
  const differing = throws.filter(({ wrong }) => wrong).length;
  byId("throws").open = differing > 0 && differing <= 10;
  listThrows();
}
function showVerdict() {
  const pasted = pastedHash();
  if (subject?.result) judge(subject, pasted);
  else if (subject) say("unchecked", { [subject.fault]: {} });
}
function show(next) {
  subject = next;
  byId("evidence").hidden = !subject.result;
  if (subject.result) showEvidence(subject.result);
  showVerdict();
}
function read(text, file) {
  const result = audit(text);
  if (!result) return { fault: "not-a-record" };
  return result.rolls && !result.throws.length ? { fault: "no-throws" } : { result, file };
}
async function fetchRecord() {
  try {
    const response = await fetch(`${game.address}record.json`);
    if (response.ok) return read(await response.text());
  } catch {
  }
  return { fault: "unreachable" };
}
function decode(buffer) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[new Uint8Array(buffer.slice(0, 2)).join()];
  return new TextDecoder(encoding).decode(buffer);
}
async function readFile(file) {
  if (file.size > MOST_BYTES) return { fault: "too-big" };
  const loaded = read(await file.arrayBuffer().then(decode, () => ""), file.name);
  const { result } = loaded;
  if (!result || ![result.hash, result.claimedHash].includes(game.seedHash)) return loaded;
  const own = await fetchRecord();
  return own.result ? { ...loaded, differences: compare(own.result.record, result.record) } : { fault: "unreachable" };
}
var filesChosen = 0;
fetchRecord().then((loaded) => filesChosen || show(loaded));
byId("throws").addEventListener("toggle", listThrows);
byId("pasted").addEventListener("input", () => {
  showVerdict();
  if (pastedHash()) byId("verdict").scrollIntoView({ block: "nearest" });
});
byId("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const number = ++filesChosen;
  target.value = "";
  [subject, byId("evidence").hidden] = [null, true];
  say("working", {});
  const loaded = await readFile(file);
  if (number !== filesChosen) return;
  show(loaded);
  byId("verdict").scrollIntoView({ block: "nearest" });
});
export {
  audit
};
