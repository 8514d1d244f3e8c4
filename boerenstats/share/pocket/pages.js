// The pages, in the markup of the real pad.

/**
 * What was picked, and is not yet part of a game.
 * @typedef {{seats: string[], dealer: string, chosen: Turn?, asksTrump: boolean, seat: number?}} Draft
 */

/** @type {(game: Game) => boolean} */
const hasStakes = (game) => game.rules.scoring.some(({ terms }) => terms.some(({ letters }) => letters.includes("x")));
/** The trump may double the points, so it comes before the tricks. @type {(game: Game, turn: Turn) => boolean} */
const needsTrump = (game, turn) => turn.phase === "tricks" && !!game.rules.double && !trumpOf(game);
/** @type {(game: Game) => ReturnType<standings>} */
const bySeat = (game) => standings(game).sort((one, other) => one.seat - other.seat);
/** @type {(name: string, value: number, player: string) => Html} */
const stakeField = (name, value, player) => html`<input name="${name}" value="${value || ""}"
  aria-label="${say("pad.extra_of", { player })}" placeholder="0" pattern=" *[\\-−+]?\\d{1,3} *" autocomplete="off">`;

/** @param {Game} game */
function headline(game) {
  const winners = standings(game).filter(({ place }) => place === 1).map(({ name }) => name);
  if (game.status === "finished") return say("pad.wins", { count: winners.length, players: listed(winners) });
  return say("pocket.so_far", { count: completed(game).length });
}

/** The standings for people, and the line for the club. @param {Game} game @param {string} address */
function messageOf(game, address) {
  const rows = standings(game).map(({ place, name, total }) => `${place ? `${place}.` : "–"} ${name} ${number(total)}`);
  return [`${say("share.game")} · ${dateOf(game)}`, headline(game), ...rows, "", address + lineOf(game)].join("\n");
}

/** @param {Copy[]} copies @param {boolean} worksOffline */
function gamesPage(copies, worksOffline) {
  const rows = copies.map(({ key, line, sent }) => {
    const game = gameOf(line);
    const [count, rounds] = [game.rounds.length, game.hands.length];
    const extent = game.status === "playing" ? say("pad.round_of", { round: count, rounds }) : say("common.rounds", { count });
    return html`<button class="bs-game" ${tap("go", key)}><span class="bs-row bs-spread"><span class="bs-quiet">${dateOf(game)} · ${extent}</span>
      ${sent !== line && span("bs-badge", say("pocket.not_sent"))}</span>
      <span class="bs-row">${standings(game).map(({ name, total }) => html`
        <span>${disc(name, game.seats)} ${name}&nbsp;${number(total)}</span>`)}</span></button>`;
  });
  const other = document.documentElement.lang === "nl" ? ["en", "English"] : ["nl", "Nederlands"];
  return page("games", PAD.name, null, html`<button class="bs-primary bs-large" ${tap("go", "new")}>${say("pad.new_game")}</button>
    ${rows.length > 0 && html`<section class="bs-panel bs-stack bs-tight"><h3>${say("pad.games")}</h3>${rows}</section>`}
    <form class="bs-panel bs-stack bs-tight" ${tap("paste")}><h3>${say("pocket.take_over")}</h3><div class="bs-bar">
      <textarea class="bs-grow" name="message" rows="1" placeholder="${say("pocket.paste")}" aria-label="${say("pocket.paste")}" required></textarea>
        <button>${say("pocket.open")}</button></div></form>
    <p class="bs-quiet">${say(worksOffline ? "pocket.offline" : "pocket.not_offline")}</p>
    <button lang="${other[0]}" ${tap("speak", other[0])}>${other[1]}</button>`);
}

/** @param {Draft} draft */
function setupPage({ seats, dealer }) {
  const known = PAD.players.map(([name]) => name);
  const [offered, hands] = [[...new Set([...known.slice(0, PAD.most.regulars), ...seats])], PAD.hands[seats.length]];
  const seat = (/** @type {string} */ name) => seats.includes(name) && html`data-seat style="counter-reset: seat ${seats.indexOf(name) + 1}"`;
  const refusal = seats.length < 2 ? say("pad.needs_players") : say("pocket.too_many", { count: seats.length });
  return page("setup", say("pad.new_game"), "games", html`<section class="bs-panel bs-stack">
    <div><h3>${say("pad.who_plays")}</h3><p class="bs-quiet">${say(known.length ? "pad.clockwise" : "pad.first_players")}</p></div>
    <div class="bs-row" ${!offered.length && "hidden"}>
      ${offered.map((name) => person(name, offered, html`${tap("toggle", name)} ${pressed(seats.includes(name))} ${seat(name)}`))}</div>
    <form class="bs-bar" ${tap("add")}>
      <input class="bs-grow" name="name" placeholder="${say("pad.name")}" aria-label="${say("pad.name")}"
        maxlength="${PAD.most.letters}" autocomplete="off" autocapitalize="words" list="known">
      <button>${say("pad.add")}</button>
      <datalist id="known">${known.slice(PAD.most.regulars).map((name) => html`<option value="${name}"></option>`)}</datalist></form>
    <details ${!seats.length && "hidden"}>
      <summary class="bs-quiet">${say("pad.deals_first", { player: seats.includes(dealer) ? dealer : seats.at(-1) })}</summary>
      <div class="bs-row">${seats.map((name) => person(name, offered, html`${tap("deals", name)}
        aria-label="${say("pad.deals_first", { player: name })}"`))}</div></details></section>
    <section class="bs-panel bs-stack bs-tight"><h3>${say("rules_form.rules")}</h3><p class="bs-quiet">${say("rules")}</p>
      <p>${hands ? html`<b>${say("common.rounds", { count: hands.length })}:</b>
        ${say("pad.planned", { hands: listed(hands.map(([cards]) => cards)) })}` : refusal}</p></section>
    <div class="bs-start bs-stack">
      <button class="bs-primary bs-large" ${tap("start")} ${!seats.length && "disabled"}>${say("pad.start")}</button></div>`);
}

/** @param {Game} game @param {Html} corner */
function roundHead(game, corner) {
  const [round, rounds, trump] = [game.rounds.length, game.hands.length, trumpOf(game)];
  const { cards } = game.hands[round - 1];
  const hand = say("common.cards", { count: cards });
  const forehead = game.rules.forehead && cards === 1 && say("pad.forehead");
  const about = [hand, trump && `${say("pad.trump")}: ${say(`common.${trump}`)}`, forehead];
  return html`<header class="bs-head" style="--bs-done: ${(100 * (round - 1)) / rounds}%">
    <button class="bs-dealt-card" ${tap("askTrump")} aria-label="${hand}, ${say("pad.trump")}">
      ${cards}${sign(trump) ?? span("bs-unknown", "?")}</button>
    <div class="bs-grow"><h2 class="bs-clip">${say("common.round_number", { round })} <small>${say("pad.of_rounds", { rounds })}</small></h2>
      <p class="bs-clip">${about.filter(Boolean).join(" · ")}</p></div>${corner}</header>`;
}

/** The players in bidding order, and their stakes. @param {Game} game @param {Turn} turn */
function roundSeats(game, turn) {
  const [round, at, order, rows] = [current(game), game.rounds.length - 1, biddingOrder(game), bySeat(game)];
  const seats = order.map((seat) => {
    const [{ name, place, total, points }, bid, tricks] = [rows[seat], round.bids[seat], round.tricks[seat]];
    /** @type {(phase: string, value: number | false, look?: string) => Html} */
    const box = (phase, value, look) => html`<button class="bs-box bs-${phase} ${value !== false && look}" ${tap("choose", seat, phase)}
      ${pressed(turn.seat === seat && turn.phase === phase)} ${phase === "tricks" && game.to_bid.length > 0 && "disabled"}
      aria-label="${say(`pad.${phase}_of`, { player: name })}${value !== false && `: ${value}`}">${value}</button>`;
    const last = game.rounds[at - 1]?.out.includes(seat) ? undefined : points.at(-1);
    const change = last !== undefined && html`<small class="${last < 0 ? "bs-bad" : "bs-good"}">${number(last, true)}</small>`;
    return html`<div class="bs-seat"><button class="bs-name" ${tap("choose", seat, turnOf(game).phase)} ${pressed(turn.seat === seat)}>
      ${named(name, game.seats)}${seat === round.dealer && span("bs-badge", say("pad.dealer"))}
      ${span("bs-quiet bs-rank", at > 0 && place > 0 && ordinal(place))}${span("bs-total", [html`<b>${number(total)}</b>`, change])}</button>
      ${box("bid", !game.to_bid.includes(seat) && bid)}
      ${box("tricks", !game.to_take.includes(seat) && tricks, bid === tricks ? "bs-good" : "bs-bad")}</div>`;
  });
  const stakes = order.map((seat) => html`<label class="bs-field">${span("bs-clip", game.seats[seat])}
    ${stakeField(`stake ${at} ${seat}`, round.extras[seat], game.seats[seat])}</label>`);
  return html`<div class="bs-seats ${order.length > 7 && "bs-crowded"}" style="--bs-rows: ${Math.ceil(order.length / 2)}">${seats}</div>
    ${hasStakes(game) && html`<fieldset class="bs-extras"><legend class="bs-quiet">${say("pocket.stakes")}</legend>${stakes}</fieldset>`}`;
}

/** @param {Game} game @param {Turn} turn @param {boolean} forTrump */
function keypad(game, turn, forTrump) {
  const [at, bids] = [game.rounds.length - 1, sum(current(game).bids)];
  const [{ cards, trump: fixed }, open] = [game.hands[at], needsTrump(game, turn) ? [] : openKeys(game, turn)];
  const keys = range(cards + 1).map((n) => html`<button ${tap("enter", n, at, turn.phase)} data-key="${n}"
    ${!open.includes(n) && "disabled"} class="${open.length === 1 && open[0] === n && "bs-primary"}">${n}</button>`);
  const suits = Object.keys(SIGNS).map((suit) => html`<button ${tap("trump", suit)}
    ${pressed(suit === trumpOf(game))} ${fixed && "disabled"}>${sign(suit)}</button>`);
  const prompt = forTrump ? say("pad.asks_trump") : [named(game.seats[turn.seat], game.seats), say(`pad.asks_${turn.phase}`)];
  const table = say(bids === cards ? "pad.even" : bids > cards ? "pad.overbid" : "pad.underbid", { count: Math.abs(bids - cards) });
  const across = Math.max(Math.min(Math.floor(cards / 2) + 1, 7), cards > 1 ? 3 : 2);
  return html`<section class="bs-entry ${forTrump && "bs-for-trump"}"><div class="bs-prompt" aria-live="polite"><b>${prompt}</b>
      ${game.to_bid.length ? span("bs-quiet", say("pad.bid_so_far", { bids, cards })) : span("bs-badge", table)}</div>
    <div class="bs-keys" data-stage="${at} ${turn.phase}" style="--bs-across: ${across}">${keys}</div>
    <div class="bs-trumps" role="group" aria-label="${say("pad.trump")}">${suits}</div></section>`;
}

/** @param {Game} game @param {Draft} draft @param {Html} corner */
function roundPart(game, { chosen, asksTrump }, corner) {
  const turn = chosen ?? turnOf(game);
  return [roundHead(game, corner), roundSeats(game, turn), keypad(game, turn, asksTrump || needsTrump(game, turn))];
}

/** @param {Game} game @param {Copy} copy @param {Html} corner */
function endPart(game, { key, line, sent }, corner) {
  const rows = standings(game).filter(({ place }) => place);
  const steps = game.status === "finished" ? rows.slice(0, 3).filter(({ place }) => place !== rows[3]?.place).length || 3 : 0;
  return html`<section class="bs-winner"><div class="bs-head"><p class="bs-grow bs-clip">${dateOf(game)}</p>${corner}</div>
    <h2>${steps ? headline(game) : say("pad.stopped")}</h2>
      <p>${steps ? say("common.points", { count: rows[0]?.total }) : say("pad.does_not_count")}</p>
    <ol class="bs-podium">${rows.slice(0, steps).map(({ name, place, total }) => html`
      <li data-place="${place}">${named(name, game.seats)}<b>${number(total)}</b></li>`)}</ol></section>
    <div class="bs-stack bs-afterwards"><p class="bs-others">${rows.slice(steps).map(({ name, place, total }) => html`
      <span><span class="bs-quiet">${place} ${name}</span> <b>${number(total)}</b></span>`)}</p>
    <p class="bs-panel">${say(sent === line ? "pocket.was_sent" : "pocket.only_here")}</p></div>
    <div class="bs-bar bs-next"><button class="bs-primary bs-large bs-grow" ${tap("go", `${key}/send`)}>${icon("share")} ${say("pocket.send")}</button>
      <button class="bs-large" ${tap("rematch")}>${say("pad.rematch")}</button></div>`;
}

/** @param {Game} game @param {number} key */
function sheetPart(game, key) {
  const [ranked, rows] = [standings(game), bySeat(game)];
  const rounds = completed(game).map(({ out, bids, tricks, extras }, at) => {
    const cells = rows.map(({ seat, points }) => {
      if (out.includes(seat)) return html`<td>–</td>`;
      const result = bids[seat] === tricks[seat] ? span("bs-made", `${bids[seat]}✓`) : span("bs-missed", `${bids[seat]}/${tricks[seat]}`);
      const extra = !!extras[seat] && html`<span class="bs-open bs-extra">(${number(extras[seat])})</span>`;
      return html`<td><b>${number(sum(points.slice(0, at + 1)))}${!!adjusted(game, at, seat) && "*"}</b>${result}${extra}</td>`;
    });
    return html`<tr ${tap("go", `${key}/correct/${at}`)}>
      <th scope="row"><button title="${say("sheet.correct", { round: at + 1 })}"><b>${at + 1}</b>
        <span><i class="bs-dealt">${game.hands[at].cards}</i>${sign(trumpOf(game, at))}</span></button></th>${cells}</tr>`;
  });
  return html`<section class="bs-panel"><table class="bs-table bs-standings"><thead><tr><td></td><th class="bs-text">${say("pad.standings")}</th>
    <th>${say("pad.made")}</th><th>${say("sheet.total")}</th></tr></thead>
    <tbody>${ranked.map(({ name, seat, place, made, played, total }) => html`<tr><td>${place || "–"}</td>
      <th class="bs-clip" scope="row">${name} <span class="bs-quiet">${game.away.includes(seat) && say("pad.away")}</span></th>
      <td class="bs-quiet">${played > 0 && `${made}/${played}`}</td><td><b>${number(total)}</b></td></tr>`)}</tbody></table></section>
    ${rounds.length > 0 && html`<section class="bs-panel"><div class="bs-scroll">
      <table class="bs-sheet ${rows.length > 6 && "bs-many"}" style="--bs-seats: ${rows.length}">
    <thead><tr><th scope="col">${say("sheet.round")}</th>${rows.map(({ name }) => html`<th scope="col"><div>${name}</div></th>`)}</tr></thead><tbody>
      ${rounds}</tbody></table></div>
    ${game.adjustments.map(({ seat, points, round }) => html`<p class="bs-quiet bs-key">*
      ${round > 0 && `${say("common.round_number", { round })}: `}${game.seats[seat]} ${number(points, true)}</p>`)}
    <p class="bs-quiet bs-key">${say("sheet.key")} ${say("pad.tap_to_correct")}</p></section>`}`;
}

/** @param {Game} game @param {Copy} copy @param {Draft} draft @param {string} view */
function gamePage(game, copy, draft, view) {
  const playing = game.status === "playing";
  const corner = html`<button ${tap("go", "games")} aria-label="${say("pad.games")}">${icon("menu")}</button>`;
  /** @type {(to: string, picture: string, label: string) => Html} */
  const link = (to, picture, label) => html`<button class="${["", "sheet"].includes(to) && "bs-view"}"
    ${tap("go", `${copy.key}/${to}`)} ${view === to && pressed(true)}>${icon(picture)}${say(label)}</button>`;
  return html`<div class="bs-pad bs-game-page" data-page="scoring" ${playing && "data-awake"} data-view="${view || "table"}">
    <div class="bs-at-table">${playing ? roundPart(game, draft, corner) : endPart(game, copy, corner)}</div>
    <div class="bs-beside bs-stack"><div class="bs-stack">${sheetPart(game, copy.key)}</div></div>
    <nav class="bs-dock" aria-label="${say("pad.this_game")}">
    <button ${tap("undo")} data-key="Backspace" ${!copy.past.length && "disabled"}>${icon("undo")}${say("pad.undo")}</button>
    ${link("", "score", playing ? "pad.view_round" : "pad.view_result")}${link("sheet", "sheet", "pad.view_sheet")}
    ${link("send", "share", "pocket.send")}${link("more", "more", "pad.more")}</nav></div>`;
}

/** @param {Game} game @param {number} key @param {number} at */
function correctionPage(game, key, at) {
  const [round, { cards, trump: fixed }, stakes] = [game.rounds[at], game.hands[at], hasStakes(game)];
  const lines = playersIn(game, round).map((seat) => {
    const player = game.seats[seat];
    /** @type {(phase: string, value: number) => Html} */
    const choice = (phase, value) => html`<select name="${phase} ${seat}" aria-label="${say(`pad.${phase}_of`, { player })}">
      ${range(cards + 1).map((n) => html`<option ${n === value && "selected"}>${n}</option>`)}</select>`;
    return html`<span class="bs-clip">${player}</span>${choice("bid", round.bids[seat])}${choice("tricks", round.tricks[seat])}
      ${stakes && stakeField(`extra ${seat}`, round.extras[seat], player)}`;
  });
  return page(`correct ${at}`, say("sheet.correct", { round: at + 1 }), `${key}/sheet`, html`<form class="bs-stack" ${tap("correct", at)}>
    <section class="bs-panel bs-stack">
    <div class="bs-lines" style="--bs-fields: ${stakes ? 3 : 2}">
      <span></span>${["bid", "tricks", "extra"].slice(0, stakes ? 3 : 2).map((name) => span("bs-quiet", say(`pad.${name}`)))}${lines}</div>
    ${!fixed && html`<label class="bs-field"><span>${say("pad.trump")}</span><select name="trump">
      <option value="">–</option>${Object.keys(SIGNS).map((suit) => html`
        <option value="${suit}" ${suit === round.trump && "selected"}>${say(`common.${suit}`)}</option>`)}</select></label>`}
    </section><button class="bs-primary bs-large">${say("common.save")}</button></form>`);
}

/** @param {Game} game @param {Copy} copy @param {Draft} draft */
function morePage(game, { key, line, sent }, draft) {
  const [playing, count] = [game.status === "playing", completed(game).length];
  const canReturn = playing && (untouched(game) || game.rounds.length < game.hands.length);
  /** @type {(title: string, body: Html) => Html} */
  const part = (title, body) => html`<details class="bs-panel" name="more"><summary>${say(title)}</summary>
    <div class="bs-stack">${body}</div></details>`;
  /** @type {(seats: number[], action: string) => Html} */
  const people = (seats, action) => html`<div class="bs-row">
    ${seats.map((seat) => person(game.seats[seat], game.seats, html`${tap(action, seat)}
      ${action === "pick" && pressed(seat === draft.seat)}`))}</div>`;
  return page("more", say("pad.this_game"), `${key}`, [
    playing && present(game).length > 2 && part("pad.section_leave", html`<p>${say("pad.who_leaves")}</p>${people(present(game), "leave")}`),
    canReturn && game.away.length > 0 && part("pocket.comes_back", html`<p>${say("pad.back_at_the_table")}</p>${people(game.away, "comeBack")}`),
    part("pad.section_adjust", html`${people(range(game.seats.length), "pick")}<form class="bs-form" ${tap("adjust")}>
      <label class="bs-field"><span>${say("pad.kind")}</span><select name="sign">
        <option value="-1">${say("pad.penalty")}</option><option value="1">${say("pad.bonus")}</option></select></label>
      <label class="bs-field"><span>${say("pad.points")}</span>
        <input name="points" inputmode="numeric" pattern="[1-9]\\d{0,3}" autocomplete="off" required></label>
      <button class="bs-primary bs-whole" ${draft.seat === null && "disabled"}>${say("common.save")}</button></form>`),
    playing && count > 0 && part("pad.section_stop", html`<p>${say("pad.does_it_count", { count })}
      ${!untouched(game) && say("pad.round_dropped", { round: count + 1 })}</p>
      <button ${tap("stop", "finished")}>${say("pad.it_counts")}</button>
        <button ${tap("stop", "abandoned")}>${say("pad.it_does_not_count")}</button>`),
    part("pad.delete", html`<p>${say(sent === line ? "pocket.delete_sent" : "pocket.delete_unsent")}</p>
      <button class="bs-danger" ${tap("remove")}>${say("pocket.delete")}</button>`),
    html`<p class="bs-quiet">${say("pocket.at_home")}</p>`,
  ]);
}

/** @param {string} message @param {number} key */
function sendPage(message, key) {
  const canShare = "share" in navigator;
  return page("send", say("pocket.send"), `${key}`, html`<p>${say("pocket.send_about")}</p><pre class="bs-panel bs-message">${message}</pre>
    <div class="bs-bar bs-start">
    ${canShare && html`<button class="bs-primary bs-large bs-grow" ${tap("share")}>${icon("share")} ${say("pocket.to_the_chat")}</button>`}
    <button class="bs-large ${!canShare && "bs-primary bs-grow"}" ${tap("copy")}>${say("pad.copy")}</button></div>`);
}
