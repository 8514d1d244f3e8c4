// What a tap does. It is stored first, and shown after. The address names the page: "#games", or "#KEY/sheet".

const root = /** @type {HTMLElement} */ (document.querySelector(".bs-screen"));
const otherTabs = new BroadcastChannel("boerenstats-pocket");
const beforeChange = guardTaps(root);
const lines = new RegExp(PAD.line.pattern, "g");
/** @type {Copy[]} */
let copies = [];
/** @type {Draft} */
const draft = { seats: [], dealer: "", chosen: null, asksTrump: false, seat: null };
/** @type {{text: string, kind: string}?} */
let notice = null;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let [queue, waiting, typing, worksOffline] = [Promise.resolve(), 0, "", false];

const place = () => location.hash.slice(1).split("/");
const openCopy = () => copies.find(({ key }) => `${key}` === place()[0]);
const openGame = () => gameOf(openCopy()?.line ?? "");
const message = () => messageOf(openGame(), location.protocol.startsWith("http") ? `${new URL(".", location.href)}#` : "");
/** @type {(key: string, fields?: object, kind?: string) => void} */
const tell = (key, fields = {}, kind = "bs-error") => {
  notice = { text: say(key, fields), kind };
};
/** @type {(text: unknown) => number} */
const typedNumber = (text) => Number(`${text ?? ""}`.replace("−", "-")) || 0;

function pageNow() {
  const [[name, view = "", round], copy] = [place(), openCopy()];
  if (!copy) return name === "new" ? setupPage(draft) : gamesPage(copies, worksOffline);
  const game = gameOf(copy.line);
  if (view === "more") return morePage(game, copy, draft);
  if (view === "send") return sendPage(message(), copy.key);
  if (view === "correct" && completed(game)[Number(round)]) return correctionPage(game, copy.key, Number(round));
  return gamePage(game, copy, draft, view === "sheet" ? view : "");
}

/** @param {boolean} expected whether it answers the user's own tap */
function draw(expected) {
  const told = notice && html`<p class="bs-notice ${notice.kind}" ${tap("dismiss")}>${notice.text}</p>`;
  beforeChange(expected);
  morphChildren(root, parse(html`<h1>${PAD.name}</h1>${pageNow()}<div class="bs-notices" role="status">${told}</div>`.markup), true);
  if (!document.hidden && root.querySelector("[data-awake]")) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => (wakeLock = undefined));
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

/** Do this after all that came before it, and then show the page. @param {() => unknown} job */
function inTurn(job, expected = true) {
  root.setAttribute("aria-busy", `${++waiting > 0}`);
  const done = () => root.setAttribute("aria-busy", `${--waiting > 0}`);
  const refuse = (/** @type {unknown} */ error) => {
    console.error(error);
    tell("pocket.cannot_store");
  };
  queue = queue.then(job).catch(refuse).then(() => draw(expected)).catch(reportError).finally(done);
}

/** @param {(copies: Map<number, Copy>) => void} change */
async function save(change) {
  copies = await stored(change);
  otherTabs.postMessage("changed");
}

/** Change the open game, unless another tab has been first. @param {(copy: Copy) => Copy} step */
async function revise(step) {
  const seen = openCopy();
  await save((all) => {
    const copy = seen && all.get(seen.key);
    if (copy && copy.line === seen.line) all.set(copy.key, step(copy));
    else tell("scoring.stale");
  });
  Object.assign(draft, { chosen: null, asksTrump: false, seat: null });
}

/** A move in the open game. The letters typed in one `field` are one step to undo. @param {(game: Game) => void} move */
async function play(move, field = "") {
  const [game, goesOn] = [openGame(), field && field === typing];
  move(game);
  await revise((copy) => ({ ...movedOn(copy, nextLine(copy, game)), ...(goesOn && { past: copy.past }) }));
  typing = field;
}

/** Have the stakes show what is stored. */
function forgetTyping() {
  typing = "";
  for (const input of root.querySelectorAll(".bs-extras input")) Object.assign(input, { unsent: false });
}

/** @param {string | number} to */
function go(to, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", `#${to}`);
  Object.assign(draft, { chosen: null, asksTrump: false, seat: null });
  scrollTo(0, 0);
}

/** Open the game of the last line in a text. @param {string} text */
async function receive(text) {
  const line = text.match(lines)?.at(-1) ?? "";
  try {
    gamePage(gameOf(line), newCopy([], line), { ...draft, chosen: null }, ""); // what cannot be shown is not kept
  } catch {
    go("games", true);
    return tell(!line ? "pocket.no_line" : line.startsWith(PAD.line.start) ? "pocket.damaged" : "pocket.newer");
  }
  let key = 0;
  await save((all) => {
    const copy = received([...all.values()], line);
    key = copy.key;
    all.set(key, copy);
  });
  go(key, !!location.hash.match(lines));
}

/** @param {string} typed */
function seatPlayer(typed) {
  const name = typed.toWellFormed?.() ?? typed;
  const clean = name.normalize().replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (draft.seats.some((other) => nameKey(other) === nameKey(clean))) return tell("scoring.duplicate_name", { player: clean });
  if (nameKey(clean)) draft.seats.push(PAD.players.find(([known]) => nameKey(known) === nameKey(clean))?.[0] ?? clean);
}

/** @param {string[]} seats @param {number} dealer */
async function start(seats, dealer) {
  if (!PAD.hands[seats.length]) return tell(seats.length < 2 ? "pad.needs_players" : "pocket.too_many", { count: seats.length });
  const today = Math.floor((Date.now() - new Date().getTimezoneOffset() * 6e4) / 864e5);
  const copy = newCopy(copies, lineOf(newGame(seats, dealer, [random(32), random(32)], today)));
  await save((all) => all.set(copy.key, copy));
  navigator.storage?.persist?.();
  go(copy.key, place()[0] === "new");
}

/** @type {(move: (game: Game) => void) => Promise<void>} */
const playAndReturn = (move) => play(move).then(() => go(place()[0], true));

/** Each gets the values of its `tap`, and then those of its form. @type {Record<string, (...values: any[]) => unknown>} */
const actions = {
  go: (to) => go(to),
  dismiss() {},
  speak(language) {
    document.documentElement.lang = language;
    localStorage.setItem("boerenstats-pocket-language", language);
  },
  paste: (form) => receive(form.message),
  toggle: (name) => (draft.seats.includes(name) ? draft.seats.splice(draft.seats.indexOf(name), 1) : seatPlayer(name)),
  add: (form) => seatPlayer(form.name),
  deals: (dealer) => Object.assign(draft, { dealer }),
  start() {
    seatPlayer(root.querySelector("input")?.value ?? ""); // typed, and plainly meant to play
    return notice ?? start([...draft.seats], draft.seats.includes(draft.dealer) ? draft.seats.indexOf(draft.dealer) : draft.seats.length - 1);
  },
  rematch() {
    const game = openGame();
    const players = range(game.seats.length).filter((seat) => !game.away.includes(seat) || game.rounds.at(-2)?.out.includes(seat) === false);
    return start(players.map((seat) => game.seats[seat]), players.indexOf(clockwise((game.rounds.at(-1)?.dealer ?? -1) + 1, players)[0]));
  },
  choose: (seat, phase) => Object.assign(draft, { chosen: { seat, phase }, asksTrump: false }),
  pick: (seat) => Object.assign(draft, { seat }),
  askTrump() {
    const asksTrump = !draft.asksTrump;
    if (place()[1]) go(place()[0]);
    Object.assign(draft, { asksTrump });
  },
  trump: (suit) => play((game) => turnUp(game, current(game).trump === suit ? null : suit)),
  enter(value, at, phase) {
    const game = openGame();
    if (game.status !== "playing" || ![...root.querySelectorAll("input")].every((input) => input.reportValidity())) return;
    const turn = draft.chosen ?? turnOf(game);
    const isLate = at !== game.rounds.length - 1 || phase !== turn.phase;
    return !isLate && !needsTrump(game, turn) && openKeys(game, turn).includes(value) && play((game) => enter(game, turn, value));
  },
  undo() {
    forgetTyping();
    return revise((copy) => ({ ...copy, line: nextLine(copy, gameOf(copy.past.at(-1) ?? copy.line)), past: copy.past.slice(0, -1) }));
  },
  correct(at, form) {
    const game = openGame();
    const [bids, tricks, extras] = ["bid", "tricks", "extra"].map((name) => game.seats.map((_, seat) => typedNumber(form[`${name} ${seat}`])));
    const problem = amend(game, at, { bids, tricks, extras: hasStakes(game) ? extras : [], trump: form.trump || null });
    const player = game.seats[biddingOrder(game, game.rounds[at]).at(-1) ?? 0];
    const fields = { round: at + 1, count: game.hands[at].cards, total: sum(tricks), player };
    const hook = game.rules.dealer_first ? "scoring.hook_last" : "scoring.hook";
    if (problem) return tell(problem === "hook" ? hook : "scoring.tricks_do_not_add_up", fields);
    return play((open) => Object.assign(open, game)).then(() => go(`${place()[0]}/sheet`, true));
  },
  leave: (seat) => playAndReturn((game) => present(game).length > 2 && !game.away.includes(seat) && leave(game, seat)),
  comeBack: (seat) => playAndReturn((game) => comeBack(game, seat)),
  adjust: (form) => draft.seat !== null && playAndReturn((game) => adjust(game, draft.seat ?? 0, form.sign * form.points)),
  stop: (status) => playAndReturn((game) => stop(game, status)),
  remove: () => save((all) => all.delete(Number(place()[0]))).then(() => go("games", true)),
};

/** A browser shares and copies only within the tap itself, so this waits for no turn. @param {string} how */
async function send(how) {
  const [text, seen] = [message(), openCopy()];
  try {
    if (how === "share") await navigator.share({ text });
    else if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else {
      getSelection()?.selectAllChildren(root.querySelector("pre") ?? root);
      if (!document.execCommand("copy")) throw new Error();
    }
  } catch (error) {
    return /** @type {Error} */ (error).name === "AbortError" || inTurn(() => tell("pocket.copy_by_hand"));
  }
  inTurn(async () => {
    await save((all) => {
      const copy = seen && all.get(seen.key);
      if (copy) all.set(copy.key, { ...copy, sent: seen.line });
    });
    if (how === "copy") tell("pocket.copied", {}, "");
    else go(place()[0], true);
  });
}

/** @param {Event} event */
function onTap(event) {
  const control = /** @type {HTMLElement?} */ (/** @type {Element} */ (event.target).closest("[data-do]"));
  if (!control || control instanceof HTMLFormElement !== (event.type === "submit")) return;
  event.preventDefault();
  const [action, values, address] = [control.dataset.do ?? "", JSON.parse(control.dataset.with ?? "[]"), location.hash];
  if (action === "share" || action === "copy") return void send(action);
  if (control instanceof HTMLFormElement) values.push(Object.fromEntries(new FormData(control)));
  if (action === "add") /** @type {HTMLFormElement} */ (control).reset();
  inTurn(() => {
    notice = null;
    return address === location.hash && actions[action](...values); // a tap on a page that has gone is dropped
  });
}

/** Show what is stored. At the start that is the game under way, or else what there is to begin with. */
async function arrive() {
  Object.assign(draft, { chosen: null, asksTrump: false });
  forgetTyping();
  if (location.hash.match(lines)) return receive(location.hash);
  copies = await stored();
  if (!location.hash) go(copies.length && gameOf(copies[0].line).status === "playing" ? copies[0].key : "games", true);
}

root.addEventListener("click", onTap);
root.addEventListener("submit", onTap);
root.addEventListener("input", ({ target }) => {
  const field = Object.assign(/** @type {HTMLInputElement} */ (target), { unsent: true }); // a redraw leaves it alone
  const [[kind, at, seat], value] = [field.name.split(" "), typedNumber(field.value)];
  if (kind !== "stake" || !field.checkValidity()) return;
  inTurn(() => openGame().rounds.length - 1 === Number(at) && play((game) => stake(game, Number(seat), value), field.name));
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || /** @type {Element} */ (event.target).matches("input, select, textarea")) return;
  const keys = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-key]"));
  [...keys].find((key) => key.dataset.key === event.key && key.offsetParent)?.click();
});
addEventListener("hashchange", () => {
  notice = null;
  inTurn(arrive);
});
document.addEventListener("visibilitychange", () => inTurn(arrive, false));
otherTabs.onmessage = () => inTurn(arrive, false);

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.setAttribute("theme", dark.matches ? "dark" : "light");
dark.dispatchEvent(new Event("change"));
document.documentElement.lang = PAD.language ?? (navigator.language.startsWith("nl") ? "nl" : "en");
inTurn(() => {
  document.documentElement.lang = localStorage.getItem("boerenstats-pocket-language") ?? document.documentElement.lang;
  return arrive();
});
navigator.serviceWorker?.register("worker.js").catch(console.error);
navigator.serviceWorker?.ready.then(() => inTurn(() => (worksOffline = true), false));
