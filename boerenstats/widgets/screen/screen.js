// The browser's half of screen.py: show the page, and send back taps with their moment.

const PING_EVERY = 800; // ms; this is also how soon a change by another program shows
const LOST_AFTER = 4000;
const TYPING_PAUSE = 900;
const SMALLEST_TYPE = 15; // px
const CHUNK = 1_000_000; // bytes; a server closes the connection on a message that is too large

// The inputs' values, and of those that were changed the values before that.
function readFields(inputs) {
  const [fields, edited] = [{}, {}];
  for (const field of inputs) {
    field.unsent = false;
    if (field.type !== "radio" && field.name) fields[field.name] = valueOf(field);
    else if (field.checked) fields[field.name] = field.value;
    if (field.name && "was" in field) edited[field.name] = field.was;
  }
  return { fields, edited };
}

function moveInGrid(event) {
  const field = event.target;
  const atEdge = (edge) => field.selectionStart !== field.selectionEnd || field.selectionEnd === edge;
  const inputs = [...field.closest("[data-grid]").querySelectorAll("input")];
  const cell = field.closest("td, th");
  const at = [...cell.querySelectorAll("input")].indexOf(field);
  const inRow = (row) => row?.cells[cell.cellIndex]?.querySelectorAll("input")[at];
  const rows = cell.closest("table").rows;
  const row = cell.parentElement.rowIndex;
  const next = {
    ArrowUp: inRow(rows[row - 1]),
    ArrowDown: inRow(rows[row + 1]),
    ArrowLeft: atEdge(0) && inputs[inputs.indexOf(field) - 1],
    ArrowRight: atEdge(field.value.length) && inputs[inputs.indexOf(field) + 1],
    Enter: inputs[inputs.indexOf(field) + 1],
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
}

// JupyterLab swallows what Enter does by default.
function pressEnter(event) {
  const { target } = event;
  if (target.matches("textarea") && !event.isComposing) {
    event.preventDefault();
    return void document.execCommand("insertText", false, "\n"); // it keeps Ctrl+Z working
  }
  const submit = target.matches("input") && target.form?.querySelector("button:not([type=button])");
  const button = target.matches("button, summary, [type=file]") ? target : submit;
  if (!button || event.isComposing) return;
  event.preventDefault();
  if (!event.repeat) button.click();
}

function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  document.body.append(link); // VS Code only sees the click on a link that is in the page
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function copy(button) {
  // The clipboard API is missing on a home network, where pages are not served over HTTPS.
  const area = Object.assign(document.createElement("textarea"), { value: button.dataset.copy });
  button.after(area);
  area.select();
  document.execCommand("copy");
  area.remove();
  button.focus();
  const label = button.textContent;
  if (!button.dataset.copied || label === button.dataset.copied) return;
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = label), 1500);
}

// A <details data-remember="name"> is open until it is closed, and this device then remembers that.
function recall(details) {
  if (details.recalled) return;
  details.recalled = true;
  const key = `boerenstats.${details.dataset.remember}`;
  try {
    details.open = localStorage.getItem(key) !== "closed";
    details.ontoggle = () => localStorage.setItem(key, details.open ? "open" : "closed");
  } catch {
    details.open = true; // some browsers have no storage to give
  }
}

// A <select data-remember="name"> on which nothing is chosen takes what this device chose last.
function recallChoice(select) {
  const key = `boerenstats.${select.dataset.remember}`;
  try {
    if (select.value) return localStorage.setItem(key, select.value);
    const last = localStorage.getItem(key);
    if (select.recalled || ![...select.options].some(({ value }) => value === last)) return;
    Object.assign(select, { value: last, recalled: true });
    select.dispatchEvent(new Event("change", { bubbles: true }));
  } catch {} // some browsers have no storage to give
}

// A notice that floats over the keypad moves up, to above the line that says whose turn it is.
function keepOffTheKeys(foot, notices, keys) {
  foot.style.translate = "";
  if (!keys || !notices.querySelector(".bs-notice")) return;
  const [over, under] = [foot, keys].map((element) => element.getBoundingClientRect());
  if (over.top > under.bottom || over.bottom < under.top) return;
  const prompt = (keys.previousElementSibling ?? keys).getBoundingClientRect();
  foot.style.translate = `0 ${Math.max(prompt.top - over.bottom, -over.top)}px`;
}

// An element with `data-fit` gets the largest type, as `--bs-fitted`, at which it needs no scrolling.
function fitType(root) {
  const element = root.querySelector("[data-fit]");
  if (!element) return;
  let [fits, tooLarge] = [SMALLEST_TYPE, innerWidth / 28];
  const tryOut = (size) => root.style.setProperty("--bs-fitted", `${size}px`);
  while (tooLarge - fits > 1) {
    const size = (fits + tooLarge) / 2;
    tryOut(size);
    if (element.offsetHeight + 30 <= innerHeight) fits = size;
    else tooLarge = size;
  }
  tryOut(fits);
}

// Show a form in `el`. Its `line` has the form's latest `page()` and `slot(name)`, can `send` it a
// message and `save` a file, and says whether a place that was saved `stillApplies`.
function showForm(el, line) {
  const root = document.createElement("div");
  root.className = "bs bs-screen";
  root.tabIndex = -1;
  const [top, body, foot, notices] = Array.from({ length: 4 }, () => document.createElement("div"));
  foot.className = "bs-notices";
  const bar = Object.assign(document.createElement("progress"), { hidden: true });
  foot.append(bar, notices);
  root.append(top, body, foot); // notices come last, so that they move nothing
  el.append(root);

  const view = Math.random().toString(36).slice(2);
  let taps = 0;
  let unanswered = null;
  let askedAt = null;
  let timer = null;
  let timerFor = null;
  let pressed = null;
  let byHand = false; // whether the user made the tap that is unanswered
  let saves = false; // whether that tap asked to keep a file, and not to share it
  const { page } = line;
  const beforeChange = guardTaps(root);
  let returning = savedPlace(page());
  if (returning && !line.stillApplies(returning)) returning = null;

  function ask(message) {
    unanswered = `${view}-${++taps}`;
    askedAt ??= Date.now();
    root.setAttribute("aria-busy", "true");
    line.send({ id: unanswered, ...message });
  }

  function send(element, extra = {}) {
    byHand = !extra.automatic;
    saves = "saves" in element.dataset && isSecureContext;
    const gone = element.unsent && !element.isConnected ? [element] : []; // while it was typed in
    ask({
      do: element.dataset.do,
      with: JSON.parse(element.dataset.with ?? "{}"),
      moment: page().moment,
      ...readFields([...body.querySelectorAll(FIELDS), ...gone]),
      ...extra,
    });
  }

  async function upload(input) {
    const files = [...input.files];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    for (const [index, file] of size > page().largestUpload ? [] : files.entries()) {
      for (let offset = 0; offset === 0 || offset < file.size; offset += CHUNK) {
        const chunk = await file.slice(offset, offset + CHUNK).arrayBuffer();
        line.send({ file: file.name, index, offset }, chunk);
      }
    }
    if (files.length) send(input, { upload: size });
    input.value = "";
  }

  function heard() {
    askedAt = null;
    root.classList.remove("bs-lost");
  }

  function startTimer() {
    const element = body.querySelector("[data-after]");
    const purpose = element && `${page().moment} ${element.dataset.do} ${element.dataset.with}`;
    if (purpose === timerFor) return;
    clearTimeout(timer);
    timerFor = purpose;
    const fire = () => send(body.querySelector("[data-after]"), { automatic: true });
    if (element) timer = setTimeout(fire, Number(element.dataset.after));
  }

  function fillSlots(showing) {
    for (const slot of body.querySelectorAll("[data-slot]")) {
      const made = line.slot(slot.dataset.slot);
      const ready = made?.version === Number(slot.dataset.version);
      if (ready && slot.shown !== made.version) {
        if (!showing) beforeChange(false);
        slot.innerHTML = made.html;
        slot.shown = made.version;
      }
      put(slot, "aria-busy", String(!ready));
    }
    startTimer();
  }

  function show() {
    heard();
    put(bar, "hidden", "");
    beforeChange(unanswered !== null && byHand);
    if (page().answered === unanswered) unanswered = null;
    const hadFocus = root.contains(document.activeElement);
    const [unsent, focused] = [unsentIn(body), document.activeElement];
    put(root, "lang", page().language);
    put(root, "aria-busy", String(unanswered !== null));
    morphChildren(notices, parse(page().notices ?? ""), true);
    morphChildren(body, parse(page().body ?? ""), unanswered === null);
    typeAgain(unsent, body); // a field that has moved is made anew
    if (hadFocus && focused.name && !focused.isConnected && pageName(body) === unsent.page) {
      body.querySelector(`[name="${CSS.escape(focused.name)}"]`)?.focus({ preventScroll: true });
    }
    body.querySelectorAll("details[data-remember]").forEach(recall);
    if (!unanswered) body.querySelectorAll("select[data-remember]").forEach(recallChoice);
    fillSlots(true);
    fitType(root);
    keepPlace();
    keepOffTheKeys(foot, notices, body.querySelector(".bs-keys"));
    if (!hadFocus) return;
    const eager = body.querySelector("[data-focus]");
    if (eager && !eager.hadItsTurn) eager.focus();
    else if (!root.contains(document.activeElement) || document.activeElement.disabled) {
      root.focus({ preventScroll: true });
    }
    if (eager) eager.hadItsTurn = true;
    if (pageName(body) !== unsent.page) top.scrollIntoView({ block: "nearest" });
  }

  function keepPlace() {
    if (returning && unanswered === null) {
      typeAgain(returning, body);
      returning = null;
    }
    body.style.visibility = returning ? "hidden" : ""; // it may be showing another page's game
    if (!returning) savePlace(page(), body);
  }

  function press(key) {
    const button = body.querySelector(`[data-key="${CSS.escape(key)}"]`);
    button?.click();
    return button;
  }

  // On a fresh page nothing has the focus yet, and JupyterLab takes a digit to mean "make a heading".
  function catchDigit(event) {
    const saves = (event.ctrlKey || event.metaKey) && event.key === "s";
    root.toggleAttribute("data-lm-suppress-shortcuts", !saves); // the other keys are the form's
    const taken = event.target.closest?.(`.bs-screen, ${FIELDS}, [contenteditable=true], .jp-Dialog, dialog`);
    if (!/^\d$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey || taken) return;
    const box = root.getBoundingClientRect();
    if (!root.offsetParent || box.bottom < 0 || box.top > innerHeight) return;
    event.preventDefault();
    event.stopPropagation();
    const keys = body.querySelector(".bs-keys")?.getBoundingClientRect();
    if (!keys || keys.bottom < 0 || keys.top > innerHeight || event.repeat) return;
    event.stopImmediatePropagation(); // one digit is for one keypad
    root.focus({ preventScroll: true });
    press(event.key);
  }

  function ping() {
    if (document.hidden || !root.offsetParent) return void (askedAt = null);
    if (askedAt !== null && Date.now() - askedAt > LOST_AFTER) root.classList.add("bs-lost");
    askedAt ??= Date.now();
    const waiting = root.classList.contains("bs-lost");
    line.send({ ping: page().serial, waiting });
  }

  function receive(message, contents) {
    if (message.page) return show();
    if (message.slot) return fillSlots(false);
    heard();
    if ("progress" in message) Object.assign(bar, { value: message.progress, hidden: false });
    if (message.download && unanswered) {
      (saves ? download : line.save)(new File([contents], message.download, { type: message.type }));
    }
  }

  root.addEventListener("click", ({ target }) => {
    if (!root.contains(document.activeElement)) root.focus({ preventScroll: true }); // Safari
    if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
    const element = target.closest("[data-do]");
    if (element && !element.matches("form, input, select, textarea")) send(element);
    else if (target.closest(".bs-notices .bs-notice")) line.send({ dismiss: true });
  });
  root.addEventListener("input", ({ target }) => {
    target.unsent = true;
    target.was ??= givenValue(target);
    keepPlace();
    clearTimeout(target.pause);
    const tell = () => target.unsent && send(target);
    if ("eager" in target.dataset) target.pause = setTimeout(tell, TYPING_PAUSE);
  });
  // Pressing a button leaves a text field. An answer to that could move the button before its click.
  root.addEventListener("mousedown", ({ target }) => {
    pressed = target.closest("button");
    window.addEventListener("mouseup", () => (pressed = null), { once: true });
  });
  root.addEventListener("change", ({ target }) => {
    if (!target.dataset.do) return;
    const tell = () => (target.type === "file" ? upload : send)(target);
    if (pressed) window.addEventListener("mouseup", tell, { once: true });
    else tell();
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.dataset.do) return;
    send(event.target);
    // Empty these at once, or a quick typist's next name would be added to the last.
    for (const field of event.target.querySelectorAll("[data-clears]")) field.value = "";
  });
  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("[data-grid] input")) return moveInGrid(event);
    if (event.key === "Enter") return pressEnter(event);
    if (event.target.matches(FIELDS) || event.repeat) return;
    if (press(event.key)) event.preventDefault();
  });
  window.addEventListener("keydown", catchDigit, { capture: true });
  const refit = () => fitType(root);
  window.addEventListener("resize", refit);
  new ResizeObserver(refit).observe(top); // a form is first drawn before it is in the page

  const pinger = setInterval(ping, PING_EVERY);
  const moved = returning && JSON.stringify(returning.place) !== JSON.stringify(page().place);
  if (moved && returning.id !== page().id) ask({ place: returning.place });
  show();

  function close() {
    window.removeEventListener("keydown", catchDigit, { capture: true });
    window.removeEventListener("resize", refit);
    clearInterval(pinger);
    clearTimeout(timer);
    root.remove();
  }

  // Hand in what was typed, as a tap would, before the page is left in another way.
  const handIn = () => ask({ moment: page().moment, ...readFields(body.querySelectorAll(FIELDS)) });
  return { receive, handIn, close };
}
