// Plays the moves of each game on standard input with the pocket pad's script, and prints what it sees.

const { readFileSync } = require("node:fs");

const sources = ["game", "line"].map((name) => readFileSync(`${process.argv[2]}/${name}.js`, "utf8"));
const names = "{ newGame, turnOf, openKeys, enter, stake, turnUp, amend, leave, comeBack, adjust, stop, standings, current, trumpOf, lineOf, gameOf }";
const PAD = {};
const script = new Function("PAD", `${sources.join("\n")}; return ${names}`)(PAD);

function seen(game) {
  const rows = script.standings(game).map(({ seat, total, place }) => [seat, total, place]);
  if (game.status !== "playing") return [game.status, rows];
  const turn = script.turnOf(game);
  return [turn, script.openKeys(game, turn), script.current(game).dealer, script.trumpOf(game), rows];
}

function replay({ pad, seats, dealer, moves }) {
  Object.assign(PAD, pad);
  let game = script.newGame(seats, dealer, [1, 2], 20_000);
  const past = [];
  const steps = moves.map(([move, ...values], at) => {
    if (at % 25 === 0) game = script.gameOf(script.lineOf(game));
    if (move === "undo") game = JSON.parse(past.pop());
    else {
      past.push(JSON.stringify(game));
      if (script[move](game, ...values) && move === "amend") game = JSON.parse(past.pop());
    }
    return seen(game);
  });
  return { steps, line: script.lineOf({ ...game, time: 1_800_000_000, version: [{ copy: 9e6, changes: moves.length }] }) };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(replay)));
