// Redrawing a page without replacing the nodes that stay, so that no focus or typing is lost.

const FIELDS = "input:not([type=file]), select, textarea";
// A node that differs in one of these is another node.
const IDENTITY = ["name", "type", "data-slot", "data-page", "data-remember"];

const isSwitch = (field) => field.type === "checkbox" || field.type === "radio";
const valueOf = (field) => (isSwitch(field) ? field.checked : field.value);
const setValue = (field, value) => (field[isSwitch(field) ? "checked" : "value"] = value);
const holdsFields = (node) => node.matches?.(FIELDS) || node.querySelector?.(FIELDS);

// The value that the page gave a field, whatever has been typed over it.
function givenValue(field) {
  if (!field.options) return isSwitch(field) ? field.defaultChecked : field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

// Setting an attribute makes the browser work out styles again, even if its value is the same.
function put(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// Change `old` to look like `fresh`. An input takes its new value only when the page is `settled`
// (every tap has been answered) and nothing was typed into it since. Until then its `was` is the
// value that the user typed over.
function morphChildren(old, fresh, settled) {
  const nodes = [...fresh.childNodes];
  nodes.forEach((node, index) => {
    const twin = old.childNodes[index];
    if (!twin) old.append(node);
    else if (!alike(twin, node)) twin.replaceWith(node);
    else if (twin.isEqualNode(node) && !holdsFields(twin)) return;
    else if (node.nodeType === Node.ELEMENT_NODE) morph(twin, node, settled);
    else if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
  });
  while (old.childNodes.length > nodes.length) old.lastChild.remove();
}

function alike(old, fresh) {
  const same = (name) => old.getAttribute?.(name) === fresh.getAttribute?.(name);
  return old.nodeName === fresh.nodeName && IDENTITY.every(same);
}

function morph(old, fresh, settled) {
  if (old.dataset.slot) return put(old, "data-version", fresh.dataset.version);
  const isField = old.matches(FIELDS);
  const [typed, wanted] = isField ? [valueOf(old), valueOf(fresh)] : [];
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) put(old, name, value);
  morphChildren(old, fresh, settled);
  if (isField) {
    if (settled && !old.unsent) delete old.was;
    const value = settled && !old.unsent ? wanted : typed;
    if (valueOf(old) !== value) setValue(old, value);
  }
}
