// A game as one line of letters and digits, and back. `copies/pocket_line.py` gives its shape.

/** @param {Game} game */
function lineOf(game) {
  /** @type {(shape: any, value: any) => string} */
  const bits = (shape, value) => {
    if (typeof shape === "number") {
      const binary = (value + 2 ** shape).toString(2);
      return "0".repeat(binary.length - shape - 1) + binary;
    }
    if (shape === "signed") return bits(1, value < 0 ? -2 * value - 1 : 2 * value);
    if (shape === "text") return bits(["list", 7], [...new TextEncoder().encode(value)]);
    if (!Array.isArray(shape)) return Object.keys(shape).map((name) => bits(shape[name], value[name])).join("");
    if (shape[0] === "one of") return bits(0, shape.indexOf(value, 1) - 1);
    const items = Array.from(value, (item) => bits(shape[1], item)).join("");
    return shape[0] === "list" ? bits(0, value.length) + items : items;
  };
  const { start, digits, prime, shape } = PAD.line;
  let text = "";
  for (let n = BigInt(`0b1${bits(shape, game)}`) * BigInt(prime) + 1n; n; n /= 62n) text = digits[Number(n % 62n)] + text;
  return start + text;
}

/** Throws if the line was cut or changed. @param {string} line @returns {Game} */
function gameOf(line) {
  const { start, digits, prime, shape, longest } = PAD.line;
  const text = [...line.slice(start.length, start.length + longest)];
  const number = text.reduce((n, digit) => n * 62n + BigInt(digits.indexOf(digit)), 0n);
  const bits = (number / BigInt(prime)).toString(2);
  /** @type {any} */
  const game = {};
  let at = 1;
  const take = (count = 1) => {
    at += count;
    if (at > bits.length) throw new RangeError();
    return Number.parseInt(`0${bits.slice(at - count, at)}`, 2);
  };
  /** @type {(shape: any) => any} */
  const read = (shape) => {
    if (typeof shape === "number") {
      let order = shape;
      while (!take()) order++;
      return 2 ** order + take(order) - 2 ** shape;
    }
    if (shape === "signed") return [read(1)].map((n) => (n % 2 ? -(n + 1) / 2 : n / 2))[0];
    if (shape === "text") return new TextDecoder().decode(new Uint8Array(read(["list", 7])));
    if (!Array.isArray(shape)) return Object.fromEntries(Object.keys(shape).map((name) => [name, read(shape[name])]));
    if (shape[0] === "one of") return shape[read(0) + 1];
    return range(Math.min(shape[0] === "list" ? read(0) : game.seats.length, bits.length)).map(() => read(shape[1]));
  };
  if (!line.startsWith(start) || number % BigInt(prime) !== 1n) throw new RangeError();
  for (const name of Object.keys(shape)) game[name] = read(shape[name]);
  if (!isSound(game) || lineOf(game) !== line) throw new RangeError();
  return game;
}

/** Whether a game can be shown and played on: anyone can make a link. @param {Game} game */
function isSound(game) {
  const { seats, rounds, hands, adjustments } = game;
  const meant = [...game.to_bid, ...game.to_take, ...game.away, ...adjustments.map(({ seat }) => seat)];
  const dealt = rounds.every((round) => playersIn(game, round).includes(round.dealer));
  const sizes = seats.length <= PAD.most.players && hands.every(({ cards }) => cards <= PAD.most.cards);
  const goesOn = game.status !== "playing" || (rounds.length && game.to_take.length && present(game).length > 1);
  return sizes && dealt && goesOn && rounds.length <= hands.length && meant.every((seat) => seat < seats.length);
}

/** Whether a game is the other, or came of it. @param {Game} game @param {Game} other */
function knows(game, other) {
  const has = new Map(game.version.map(({ copy, changes }) => [copy, changes]));
  return `${game.id}` === `${other.id}` && other.version.every(({ copy, changes }) => (has.get(copy) ?? 0) >= changes);
}
