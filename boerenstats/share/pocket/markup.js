// Words from the catalogue, and the small parts of a page. Whatever is filled in is escaped.

/** @typedef {{markup: string}} Html */

/** @type {(value: any) => string} */
const escaped = (value) => {
  if (Array.isArray(value)) return value.map(escaped).join("");
  return value?.markup ?? (value || value === 0 ? `${value}`.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`) : "");
};
/** @type {(texts: TemplateStringsArray, ...values: unknown[]) => Html} */
const html = (texts, ...values) => ({ markup: texts.map((text, at) => text + escaped(values[at])).join("") });

/** @param {string} key @param {Record<string, any>} fields @returns {string} */
function say(key, fields = {}) {
  const forms = [PAD.words[document.documentElement.lang][key]].flat();
  return forms[fields.count === 1 ? 0 : forms.length - 1].replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

const locale = () => (document.documentElement.lang === "nl" ? "nl-NL" : "en-GB");
/** @type {(n: number, signed?: boolean) => string} */
const number = (n, signed) => (n < 0 ? "−" : signed && n ? "+" : "") + Math.abs(n).toLocaleString(locale());
/** @type {(n: number) => string} */
const ordinal = (n) => say(`common.ordinal_${new Intl.PluralRules(locale(), { type: "ordinal" }).select(n)}`, { n });
/** @type {(items: unknown[]) => string} */
const listed = (items) => new Intl.ListFormat(locale()).format(items.map(String));
/** @type {(game: Game) => string} */
const dateOf = (game) => new Date(game.day * 864e5).toLocaleDateString(locale(), { dateStyle: "long", timeZone: "UTC" });
/** What two spellings of one name share. @type {(name: string) => string} */
const nameKey = (name) => name.normalize("NFKC").toLowerCase().toUpperCase().replace(/\p{Cf}/gu, "").replace(/\s+/g, " ").trim();

/** @type {(action: string, ...values: unknown[]) => Html} */
const tap = (action, ...values) => html`data-do="${action}" data-with="${JSON.stringify(values)}"`;
/** @type {(isOn: unknown) => Html} */
const pressed = (isOn) => html`aria-pressed="${isOn ? "true" : "false"}"`;
/** @type {(classes: string, contents: unknown) => Html} */
const span = (classes, contents) => html`<span class="${classes}">${contents}</span>`;
/** @type {(name: string) => Html} */
const icon = (name) => ({ markup: PAD.icons[name] });
/** @type {Record<string, string>} */
const SIGNS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠", none: "∅" };
/** @type {(trump: string?) => Html?} */
const sign = (trump) => (trump ? html`<span class="bs-${trump}" role="img"
  aria-label="${say(`common.${trump}`)}">${SIGNS[trump]}&#xFE0E;</span>` : null);

/** A player's disc. A guest gets a colour that no other of the `names` has. @param {string} name @param {string[]} names */
function disc(name, names) {
  const own = new Map(PAD.players);
  const free = PAD.palette.filter((color) => !names.some((other) => own.get(other) === color));
  const color = own.get(name) ?? free[names.filter((other) => !own.has(other)).indexOf(name) % free.length] ?? "gray";
  return html`<span class="bs-disc" style="--bs-own: ${color}" data-letter="${[...name][0]?.toUpperCase()}" aria-hidden="true"></span>`;
}

/** @type {(name: string, names: string[]) => Html[]} */
const named = (name, names) => [disc(name, names), span("bs-clip", name)];
/** @type {(name: string, names: string[], attributes: Html) => Html} */
const person = (name, names, attributes) => html`<button type="button" class="bs-person" ${attributes}>${named(name, names)}</button>`;

/** A page under the green band. @param {string} name @param {string} title @param {string?} back @param {unknown} body */
const page = (name, title, back, body) => html`<div class="bs-pad bs-stack" data-page="${name}"><header class="bs-head">
  ${back && html`<button ${tap("go", back)} data-key="Escape" aria-label="${say("common.back")}">${icon("back")}</button>`}
  ${!back && html`<img class="bs-logo" src="icon.png" alt="">`}<h2 class="bs-grow bs-clip">${title}</h2></header>${body}</div>`;
