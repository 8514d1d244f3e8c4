// Each browser tab remembers where its forms were, and what was typed but not yet sent.

const formsSeen = (window.boerenstatsForms ??= new Set()); // since this page was loaded

const pageName = (body) => body.querySelector("[data-page]")?.dataset.page;

// What was typed and not yet sent, by the names of the fields.
function unsentIn(body) {
  const unsent = [...body.querySelectorAll(FIELDS)].filter((field) => field.unsent && field.name);
  const typed = Object.fromEntries(unsent.map((field) => [field.name, [field.was, valueOf(field)]]));
  return { edits: typed, page: pageName(body) };
}

function savePlace({ form, id, address, place }, body) {
  const saved = { id, address, place, ...unsentIn(body) };
  try {
    sessionStorage.setItem(`boerenstats.${form}`, JSON.stringify(saved));
  } catch {} // some browsers have no storage to give
}

// What was saved of this very form, or of its kind before a reload. A form that is made anew by
// running a cell starts afresh.
function savedPlace({ form, id }) {
  const reloaded = !formsSeen.has(form);
  formsSeen.add(form);
  try {
    const saved = JSON.parse(sessionStorage.getItem(`boerenstats.${form}`));
    return reloaded || saved.id === id ? saved : null;
  } catch {
    return null;
  }
}

function typeAgain(saved, body) {
  if (saved.page !== pageName(body)) return;
  for (const field of body.querySelectorAll(FIELDS)) {
    if (!Object.hasOwn(saved.edits ?? {}, field.name) || field.unsent) continue;
    const [was, value] = saved.edits[field.name];
    setValue(Object.assign(field, { was, unsent: true }), value);
  }
}
