// The browser's half of handlers.py: the forms' line is a websocket, and the page is all ours.

const start = JSON.parse(document.getElementById("start").text);
const RETRY_EVERY = 1000; // ms

// The address

const sorted = (address) => new URLSearchParams(Object.entries(address).sort()).toString();
const linkTo = (tab, address) => `/?${start.access}&tab=${tab}${address && "&"}${address}`;

function addressInTheBar() {
  const { token, tab, ...address } = Object.fromEntries(new URLSearchParams(location.search));
  return address;
}

// Gives a function that takes each address of the forms, and whether a tap led there. `visit` is
// called with the address that Back or Forward leads to.
function keepHistory(visit) {
  let shown = null;
  let isGoingBack = false;

  function record(isStep) {
    const here = sorted(addressInTheBar());
    if (isGoingBack || here === shown) return;
    if (!isStep) return history.replaceState(history.state, "", linkTo(start.tab, shown));
    // A form's own Back button must not leave the screen behind for the browser's to return to.
    isGoingBack = history.state?.before === shown;
    if (isGoingBack) history.back();
    else history.pushState({ before: here }, "", linkTo(start.tab, shown));
  }

  addEventListener("popstate", () => {
    if (!isGoingBack) return visit(addressInTheBar());
    isGoingBack = false;
    record(true);
  });
  return (address, isStep) => {
    shown = sorted(address);
    record(isStep);
    try {
      sessionStorage.setItem(`boerenstats.tab.${start.tab}`, shown);
    } catch {} // some browsers have no storage to give
  };
}

// Each tab opens on the screen where it was left.
function wireTabs(tabs) {
  guardTaps(tabs);
  try {
    for (const link of tabs.querySelectorAll("a:not([aria-current])")) {
      link.href = linkTo(link.dataset.tab, sessionStorage.getItem(`boerenstats.tab.${link.dataset.tab}`) ?? "");
    }
  } catch {}
  tabs.querySelector("[aria-current]").onclick = (event) => event.preventDefault();
  document.querySelector("main").addEventListener("click", ({ target }) => {
    const { tab, address } = target.dataset;
    if (address) location.assign(linkTo(tab, address));
    else if (tab) tabs.querySelector(`[data-tab="${tab}"]`).click();
  });
}

// Files. Over plain http there is no share sheet, and most downloads are blocked.

async function handOver(file) {
  const [isPicture, isPage] = [file.type === "image/png", file.type === "text/html"];
  const canShare = isPicture && navigator.canShare?.({ files: [file] });
  const share = () => navigator.share({ files: [file] });
  if (canShare && matchMedia("(pointer: coarse)").matches) {
    // A browser refuses this when the tap was too long ago.
    const refusal = await share().then(() => null, (error) => error);
    if (!refusal || refusal.name === "AbortError") return;
  }
  if (!canShare && (isSecureContext || !(isPicture || isPage))) return download(file);

  const dialog = document.querySelector(".bs-file");
  const offer = (name, applies, more) =>
    Object.assign(dialog.querySelector(`[data-offer=${name}]`), { hidden: !applies, ...more });
  offer("press", isPicture && !isSecureContext);
  URL.revokeObjectURL(dialog.querySelector("a").href);
  offer("open", isPage, isPage && { href: URL.createObjectURL(file) });
  offer("share", canShare, { onclick: () => share().catch(() => {}) });
  offer("download", isSecureContext, { onclick: () => download(file) });
  offer("close", true, { onclick: () => dialog.close() });
  const picture = Object.assign(dialog.querySelector("img"), { hidden: !isPicture, alt: file.name });
  if (isPicture) picture.src = await asDataUrl(file); // a long press cannot keep a blob on every phone
  dialog.showModal();
}

function asDataUrl(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

// The screen stays on while the page has an element with `data-awake`.

let wakeLock = null; // a promise of one

function stayAwake() {
  const isWanted = !document.hidden && document.querySelector("[data-awake], .bs-board");
  if (isWanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => void (wakeLock = null));
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

// The socket

// Gives a function that sends a message, with the contents of a file if it has one.
function connect(receive) {
  const socket = new WebSocket(`ws://${location.host}/socket?${start.access}&page=${start.page}`);
  socket.binaryType = "arraybuffer";
  const early = [];
  socket.onopen = () => early.splice(0).forEach((data) => socket.send(data));
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") return receive(JSON.parse(data));
    const end = new Uint8Array(data).indexOf(10);
    receive(JSON.parse(new TextDecoder().decode(data.slice(0, end))), data.slice(end + 1));
  };

  // After a locked phone or a restart, the page is loaded anew as soon as the server answers.
  let isLeaving = false;
  async function comeBack() {
    if (isLeaving || (socket.readyState !== WebSocket.CLOSED && !document.querySelector(".bs-lost"))) return;
    for (const form of document.querySelectorAll(".bs-screen")) form.classList.add("bs-lost");
    const answer = await fetch(`/page.js?${start.access}`, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (!answer || isLeaving) return;
    isLeaving = true;
    location.reload();
  }
  setInterval(comeBack, RETRY_EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || comeBack());
  addEventListener("pagehide", () => socket.close());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  return (message, contents) => {
    const text = JSON.stringify(message);
    const data = contents ? new Blob([text, "\n", contents]) : text;
    if (socket.readyState === WebSocket.CONNECTING) early.push(data);
    else if (socket.readyState === WebSocket.OPEN) socket.send(data);
  };
}

function showPage() {
  const main = document.querySelector("main");
  const forms = new Map(); // by id: its latest page and slots, and its view while it shows
  const asked = addressInTheBar();
  const send = connect(receive);
  const record = keepHistory((address) => {
    for (const form of forms.values()) form.view?.handIn();
    send({ visit: address });
  });

  function arrange(ids) {
    for (const [id, form] of forms) {
      if (ids.includes(id)) {
        form.view ??= showForm(main, {
          page: () => form.page,
          slot: (name) => form.slots[name],
          send: (message, contents) => send({ form: id, ...message }, contents),
          save: handOver,
          // What was typed belongs to a screen, and a link may have asked for another.
          stillApplies: (saved) => isAskedFor(saved.address ?? {}, form.page.address),
        });
      } else {
        form.view?.close();
        forms.delete(id);
      }
    }
  }

  // The link must say all that the saved address says, and no more about the form as it was `opened`.
  const isAskedFor = (saved, opened) => Object.keys({ ...saved, ...opened }).every((name) => asked[name] === saved[name]);

  function receive(message, contents) {
    if (message.outline) {
      arrange(message.outline.forms);
      if (start.tab) record(message.outline.address, message.step);
    } else if (message.css) {
      const style = Object.assign(document.createElement("style"), { textContent: message.css });
      const same = [...document.querySelectorAll("head > style")].find((old) => old.textContent === message.css);
      document.head.append(same ?? style);
    } else {
      if ((message.page || message.slot) && !forms.has(message.form)) forms.set(message.form, { slots: {} });
      const form = forms.get(message.form);
      if (message.page) form.page = message.page;
      if (message.slot) form.slots[message.slot.name] = message.slot;
      form?.view?.receive(message, contents);
    }
    if (message.page || message.outline) stayAwake();
  }

  main.replaceChildren();
  start.messages.forEach((message) => receive(message));
  document.addEventListener("visibilitychange", stayAwake);
  if (start.tab) wireTabs(document.querySelector(".bs-tabs"));
  for (const button of document.querySelectorAll("[data-language]")) {
    button.onclick = () => {
      document.cookie = `boerenstats-language=${button.dataset.language}; max-age=31536000; samesite=lax`;
      location.reload();
    };
  }
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.setAttribute("theme", dark.matches ? "dark" : "light");
dark.addEventListener("change", followTheme);
followTheme();
document.documentElement.classList.toggle("bs-insecure", !isSecureContext);
document.addEventListener("DOMContentLoaded", showPage);
