// The keyboard and the focus. Inside `data-roving`, one button is the stop for Tab, and the arrows do the rest.
// Without `data-focus`, the first button inside `data-choices` takes the focus.

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ROVING_STOP = '[data-roving] [tabindex="0"]';

const usable = (target) => target?.isConnected && !target.disabled && !target.closest("[inert]") && target.offsetParent !== null;

function focusFirst(root, scope, ...preferred) {
  const choices = [
    ...preferred,
    scope.querySelector('[data-focus][data-scroll="start"]'),
    scope.querySelector("[data-focus]"),
    root.querySelector(ROVING_STOP),
    ...scope.querySelectorAll("[data-choices] button"),
    scope.matches(".nd-cover") && scope.querySelector("button"),
  ];
  const choice = choices.find((target) => target && usable(target));
  choice?.focus({ preventScroll: true });
  if (choice?.matches("[data-scroll]")) choice.scrollIntoView({ block: choice.dataset.scroll === "start" ? "start" : "nearest" });
  return choice;
}

// While a dialog is open the rest of the view rests. The focus moves in, and back out to where it was.
// `before` is where it was before this update, or null if it was not ours to move.
export function keepFocus(root, el, before) {
  const dialog = [...el.querySelectorAll(":scope > .nd-cover")].pop();
  for (const part of [...el.children, ...root.children]) {
    if (part !== el) part.inert = Boolean(dialog) && part !== dialog && !part.matches(".nd-status, .nd-bar, .nd-note");
  }
  const now = document.activeElement;
  const opened = dialog && dialog !== root.openDialog;
  if (opened && !root.openDialog) root.cameFrom = before;
  const closed = !dialog && root.openDialog;
  root.openDialog = dialog;
  if (!before || (!opened && now !== document.body && usable(now))) return;
  focusFirst(root, dialog ?? el, closed && root.contains(root.cameFrom) && root.cameFrom);
}

// The nearest button that way: within the same roving group, or among the other buttons of the view.
function nearest(root, from, way) {
  const group = from.closest("[data-roving]");
  const centre = (el) => {
    const box = el.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  let [best, least] = [null, Infinity];
  for (const other of root.querySelectorAll("button, a")) {
    if (other.closest("[data-roving]") !== group || !usable(other)) continue;
    const [dx, dy] = centre(other).map((value, axis) => value - [x, y][axis]);
    const [ahead, aside] = [dx * way[0] + dy * way[1], Math.abs(dx * way[1] + dy * way[0])];
    if (ahead > 12 && ahead + 3 * aside < least) [best, least] = [other, ahead + 3 * aside];
  }
  return best;
}

function followKey(event) {
  const { target, key } = event;
  // On a fresh screen nothing has the focus yet.
  const isFresh = target === document.body && "voila" in target.dataset;
  const root = isFresh ? document.querySelector(".nd-screen") : target.closest?.(".nd-view");
  if (!root) return;
  // A held Enter key is one press.
  if (key === "Enter" && event.repeat && target.matches("button")) event.preventDefault();
  if (key === "Escape") root.querySelector("[data-escape]")?.click();
  if (!WAYS[key] || event.altKey || event.metaKey || event.ctrlKey || !root.matches(".nd-child")) return;
  if (isFresh) {
    const buttons = [...root.querySelectorAll("button, a")].filter((button) => usable(button) && !button.closest(".nd-bar"));
    if (!focusFirst(root, root.openDialog ?? root, root.querySelector(ROVING_STOP), !root.querySelector("[data-choices]") && buttons[0])) buttons[0]?.focus();
  } else if (target.matches("button, a")) nearest(root, target, WAYS[key])?.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

// JupyterLab takes a key that is pressed on a button for a command, such as x to cut the cell, unless the button
// itself has this attribute. Saving and running a cell still work.
function keepFromNotebook({ target, key, ctrlKey, metaKey, shiftKey }) {
  const isCommand = ctrlKey || metaKey || (shiftKey && key === "Enter");
  if (target.closest?.(".nd-view")) target.toggleAttribute("data-lm-suppress-shortcuts", !isCommand);
}

export function followKeys() {
  window.addEventListener("keydown", keepFromNotebook, true);
  document.addEventListener("keydown", followKey, true);
}
