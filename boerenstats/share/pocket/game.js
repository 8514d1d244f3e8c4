// Whose turn it is, which keys are open, and the sums. The hands and the points come from Python.
// A player is the number of their seat, and a round its place in `game.rounds`, both from 0.

/**
 * @typedef {{cards: number, hook: boolean, trump: string?}} Hand
 * @typedef {{dealer: number, trump: string?, out: number[], bids: number[], tricks: number[], extras: number[]}} Round
 * @typedef {{case: string, terms: {factor: number, letters: string[]}[]}} Part
 * @typedef {{scoring: Part[], double: string?, forehead: boolean, void_tricks: number, dealer_first: boolean, tie_break: string?}} Rules
 * @typedef {{id: number[], day: number, time: number, version: {copy: number, changes: number}[], seats: string[],
 *   rules: Rules, hands: Hand[], rounds: Round[], to_bid: number[], to_take: number[], away: number[],
 *   adjustments: {seat: number, points: number, round: number}[], status: string}} Game
 * @typedef {{seat: number, phase: "bid" | "tricks"}} Turn
 */

/** @type {(count: number) => number[]} */
const range = (count) => [...Array(count).keys()];
/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
/** @type {(seats: number[], ...others: number[]) => number[]} */
const without = (seats, ...others) => seats.filter((seat) => !others.includes(seat));
/** @type {(game: Game) => number[]} */
const present = (game) => without(range(game.seats.length), ...game.away);
/** @type {(game: Game, round: Round) => number[]} */
const playersIn = (game, round) => without(range(game.seats.length), ...round.out);
/** @type {(game: Game) => Round[]} */
const completed = (game) => (game.status === "playing" ? game.rounds.slice(0, -1) : game.rounds);
/** @type {(game: Game) => Round} */
const current = (game) => game.rounds[game.rounds.length - 1];
/** @type {(game: Game, at?: number) => string?} */
const trumpOf = (game, at = game.rounds.length - 1) => game.hands[at].trump ?? game.rounds[at].trump;
/** @type {(game: Game) => boolean} */
const untouched = (game) => game.to_bid.length === playersIn(game, current(game)).length;
/** These players clockwise, from the first at or after a seat. @type {(seat: number, among: number[]) => number[]} */
const clockwise = (seat, among) => [...among.filter((s) => s >= seat), ...among.filter((s) => s < seat)];

/** @param {string[]} seats @param {number} dealer @param {number[]} id @param {number} day */
function newGame(seats, dealer, id, day) {
  const hands = PAD.hands[seats.length].map(([cards, hook, trump]) => ({ cards, hook: !!hook, trump: trump ?? null }));
  const empty = { version: [], rounds: [], to_bid: [], to_take: [], away: [], adjustments: [] };
  /** @type {Game} */
  const game = { id, day, time: 0, seats, rules: PAD.rules, hands, status: "playing", ...empty };
  deal(game, dealer);
  return game;
}

/** Open a round, dealt by the first player at or after a seat. @param {Game} game @param {number} seat */
function deal(game, seat) {
  const [bids, tricks] = range(2).map(() => game.seats.map(() => 0));
  game.rounds.push({ dealer: clockwise(seat, present(game))[0], trump: null, out: [...game.away], bids, tricks, extras: [] });
  [game.to_bid, game.to_take] = [present(game), present(game)];
}

/** Deal a round without bids again, to those who are at the table now. @param {Game} game */
function redeal(game) {
  const [old, last] = [current(game), completed(game).at(-1)];
  const byTurn = last && old.dealer === clockwise(last.dealer + 1, playersIn(game, old))[0];
  game.rounds.pop();
  deal(game, byTurn ? last.dealer + 1 : old.dealer);
  const extras = old.extras.map((extra, seat) => (game.away.includes(seat) ? 0 : extra));
  Object.assign(current(game), { trump: old.trump, extras });
}

/** @param {Game} game */
function biddingOrder(game, round = current(game)) {
  return clockwise(round.dealer + (game.rules.dealer_first ? 0 : 1), playersIn(game, round));
}

/** @param {Game} game @returns {Turn} */
function turnOf(game) {
  const waiting = game.to_bid.length ? game.to_bid : game.to_take;
  return { seat: biddingOrder(game).filter((seat) => waiting.includes(seat))[0], phase: game.to_bid.length ? "bid" : "tricks" };
}

/** What is wrong with a round, if anything. @param {Game} game @param {number} at */
function problemIn(game, at) {
  const [{ bids, tricks }, { cards, hook }] = [game.rounds[at], game.hands[at]];
  const isPast = at < completed(game).length;
  if (hook && (isPast || !game.to_bid.length) && sum(bids) === cards) return "hook";
  const tooFew = (isPast || !game.to_take.length) && sum(tricks) < cards - game.rules.void_tricks;
  return tooFew || sum(tricks) > cards ? "sum" : null;
}

/** @param {Game} game @param {Turn} turn @param {number} value */
function note(game, { seat, phase }, value) {
  current(game)[phase === "bid" ? "bids" : "tricks"][seat] = value;
  const waiting = phase === "bid" ? "to_bid" : "to_take";
  game[waiting] = without(game[waiting], seat);
  return game;
}

/** The values that may be entered. @param {Game} game @param {Turn} turn */
function openKeys(game, turn) {
  const [at, round] = [game.rounds.length - 1, current(game)];
  const trial = { ...game, rounds: [...completed(game), { ...round, bids: [...round.bids], tricks: [...round.tricks] }] };
  return range(game.hands[at].cards + 1).filter((value) => !problemIn(note(trial, turn, value), at));
}

/** A bid, or one player's tricks. The last of those closes the round. @param {Game} game @param {Turn} turn @param {number} value */
function enter(game, turn, value) {
  if (note(game, turn, value).to_take.length) return;
  for (const one of game.adjustments) if (!current(game).out.includes(one.seat)) one.round ||= game.rounds.length;
  if (game.rounds.length < game.hands.length) deal(game, current(game).dealer + 1);
  else game.status = "finished";
}

/** @param {Game} game @param {number} seat @param {number} value */
function stake(game, seat, value) {
  current(game).extras = game.seats.map((_, other) => (other === seat ? value : (current(game).extras[other] ?? 0)));
}

/** Correct a completed round, and say what is wrong with it then. @param {Game} game @param {number} at @param {Partial<Round>} changes */
function amend(game, at, changes) {
  Object.assign(game.rounds[at], changes);
  return problemIn(game, at);
}

/** @param {Game} game @param {string?} trump */
function turnUp(game, trump) {
  current(game).trump = trump;
}

/** Deal a player out, from the first round in which they have no bid. @param {Game} game @param {number} seat */
function leave(game, seat) {
  const round = current(game);
  const others = without(playersIn(game, round), seat);
  game.away.push(seat);
  if (untouched(game) || (game.to_bid.includes(seat) && others.length < 2)) return redeal(game);
  if (!game.to_bid.includes(seat)) return;
  round.out.push(seat);
  round.dealer = clockwise(round.dealer, others)[0];
  round.extras = round.extras.map((extra, other) => (other === seat ? 0 : extra));
  [game.to_bid, game.to_take] = [without(game.to_bid, seat), others];
  if (!problemIn(game, game.rounds.length - 1)) return;
  game.to_bid = biddingOrder(game).slice(-1); // the hook has fallen on someone who had bid
  round.bids[game.to_bid[0]] = 0;
}

/** @param {Game} game @param {number} seat */
function comeBack(game, seat) {
  game.away = without(game.away, seat);
  if (untouched(game)) redeal(game);
}

/** A penalty or bonus, on the player's last completed round. @param {Game} game @param {number} seat @param {number} points */
function adjust(game, seat, points) {
  game.adjustments.push({ seat, points, round: completed(game).findLastIndex(({ out }) => !out.includes(seat)) + 1 });
}

/** @param {Game} game @param {string} status */
function stop(game, status) {
  Object.assign(game, { rounds: completed(game), to_bid: [], to_take: [], status });
}

/** @type {(game: Game, at: number, seat: number) => number} */
const adjusted = (game, at, seat) => sum(game.adjustments.map((one) => (one.seat === seat && one.round === at + 1 ? one.points : 0)));

/** A player's points for a completed round, by the rule's terms. @param {Game} game @param {number} at @param {number} seat */
function pointsOf(game, at, seat) {
  const round = game.rounds[at];
  if (round.out.includes(seat)) return 0;
  const [b, t, players] = [round.bids[seat], round.tricks[seat], playersIn(game, round).length];
  const d = Math.abs(b - t);
  /** @type {Record<string, number>} */
  const values = { b, t, d, "d(d+1)/2": (d * (d + 1)) / 2, cards: game.hands[at].cards, players, x: round.extras[seat] ?? 0 };
  const cases = d ? [!b && "missed zero", b > t ? "overbid" : "underbid", "missed"] : [!b && "zero", "made"];
  const [{ terms }] = cases.flatMap((name) => game.rules.scoring.filter((part) => part.case === name));
  const points = sum(terms.map(({ factor, letters }) => letters.reduce((product, letter) => product * values[letter], factor)));
  return points * (game.rules.double && trumpOf(game, at) === game.rules.double ? 2 : 1) + adjusted(game, at, seat);
}

/** Everyone, best first. Whoever left by half-way has place 0, and comes last. @param {Game} game */
function standings(game) {
  const [past, tables] = [completed(game), game.rounds.map((round) => playersIn(game, round))];
  while (game.status === "playing" && tables.length < game.hands.length) tables.push(present(game));
  const rows = game.seats.map((name, seat) => {
    const [points, own] = [past.map((_, at) => pointsOf(game, at, seat)), past.filter(({ out }) => !out.includes(seat))];
    const made = own.filter(({ bids, tricks }) => bids[seat] === tricks[seat]).length;
    const dealt = tables.filter((table) => table.includes(seat)).length;
    const atTable = tables.at(-1)?.includes(seat) || !game.away.includes(seat);
    const placed = (dealt > 0 || !tables.length) && (atTable || 2 * dealt > tables.length);
    const claim = game.rules.tie_break === "made" ? made : game.rules.tie_break ? (points.at(-1) ?? 0) : 0;
    return { name, seat, points, made, played: own.length, placed, claim, total: sum(points) + adjusted(game, -1, seat) };
  });
  const ranked = rows.map((row) => {
    const ahead = rows.filter((other) => other.placed && (other.total - row.total || other.claim - row.claim) > 0);
    return { ...row, place: row.placed ? ahead.length + 1 : 0 };
  });
  return ranked.sort((one, other) => Number(other.placed) - Number(one.placed) || one.place - other.place);
}
