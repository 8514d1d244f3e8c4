// Keeping a tap off a control that has just appeared or moved under the finger.

const CONTROLS = "button, label, summary, input, select, textarea, tr[data-do], .bs-notice";
const TOGGLES = "summary, [aria-pressed]";
const REACTION = 450; // ms in which nobody can have seen a change and meant to tap on it
const FINGER = 30; // px between the two halves of a double tap

// What a tap on a control would do. The key 0 is the same for the next player, in one stage.
function meaningOf(element) {
  const control = element?.closest("label") ?? element?.closest(CONTROLS);
  if (!control) return null;
  const field = control.querySelector("[name]") ?? control;
  const what = field.name || control.dataset.do || control.textContent;
  const [page, stage] = ["page", "stage"].map((name) => control.closest(`[data-${name}]`)?.dataset[name]);
  return [page, stage, what, control.dataset.with].join(" ");
}

// Gives a function to call before each change of the page, with whether it answers the user's tap.
function guardTaps(root) {
  let changes = [];
  let lastTap = null; // that landed
  const recent = () => changes.filter(({ at }) => performance.now() - at < REACTION);

  function isAccident({ clientX: x, clientY: y, target }) {
    const now = meaningOf(document.elementFromPoint(x, y));
    const again = lastTap && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER;
    const toggled = again && performance.now() - lastTap.at < REACTION && now === lastTap.meaning;
    if (toggled && target.closest(TOGGLES)) return true;
    const covers = ({ box }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
    const fresh = recent();
    const meanings = [...fresh.map(({ controls }) => controls.findLast(covers)?.meaning), now];
    return fresh.some(({ expected, at }, index) => {
      const [before, after] = meanings.slice(index);
      // Whoever has moved on after their own tap is looking at its answer.
      return now && before !== now && before !== after && (expected ? again && at >= lastTap.at : before);
    });
  }

  // A tap on one form can bring another form under the finger, such as the row of tabs.
  function spillsOver({ clientX: x, clientY: y }) {
    const tap = window.bsLastTap;
    const soon = tap && tap !== lastTap && performance.now() - tap.at < REACTION;
    return soon && Math.hypot(x - tap.x, y - tap.y) < FINGER;
  }

  function judge(event) {
    if (!event.detail) return; // made by the keyboard
    if (isAccident(event) || spillsOver(event)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    lastTap = { x: event.clientX, y: event.clientY, at: performance.now(), meaning: meaningOf(event.target) };
    window.bsLastTap = lastTap;
  }

  root.addEventListener("click", judge, { capture: true });
  return (expected) => {
    const controls = [...root.querySelectorAll(CONTROLS)].map((control) => ({
      box: control.getBoundingClientRect(),
      meaning: meaningOf(control),
    }));
    changes = [...recent(), { controls, expected, at: performance.now() }];
  };
}
