// Each browser tab remembers where its forms were, and what was typed but not yet sent.

const formsSeen = (window.boerenstatsForms ??= new Set()); // since this page was loaded

const pageName = (body) => body.querySelector("[data-page]")?.dataset.page;

function savePlace({ form, token, place }, body) {
  const unsent = [...body.querySelectorAll(FIELDS)].filter((field) => field.unsent && field.name);
  const typed = Object.fromEntries(unsent.map((field) => [field.name, valueOf(field)]));
  const saved = { token, place, typed, page: pageName(body) };
  try {
    sessionStorage.setItem(`boerenstats.${form}`, JSON.stringify(saved));
  } catch {} // some browsers have no storage to give
}

// What was saved of this very form, or of its kind before a reload. A form that is made anew by
// running a cell starts afresh.
function savedPlace({ form, token }) {
  const reloaded = !formsSeen.has(form);
  formsSeen.add(form);
  try {
    const saved = JSON.parse(sessionStorage.getItem(`boerenstats.${form}`));
    return reloaded || saved.token === token ? saved : null;
  } catch {
    return null;
  }
}

function typeAgain(saved, body) {
  if (saved.page !== pageName(body)) return;
  for (const field of body.querySelectorAll(FIELDS)) {
    if (!Object.hasOwn(saved.typed, field.name)) continue;
    field[isSwitch(field) ? "checked" : "value"] = saved.typed[field.name];
    field.unsent = true;
  }
}
