// What a stock Button lacks as a tile: a name, one stop for Tab, a tap that survives a cut, and a way to the pile.

const tilesOf = (root) => [...root.querySelectorAll(".nd-board .nd-tile")];

function nameTiles(root, { names, label, open }) {
  const tiles = tilesOf(root);
  const board = root.querySelector(".nd-board");
  const set = (el, name, value) => el.getAttribute(name) !== value && el.setAttribute(name, value);
  if (!board) return false;
  set(board, "role", "group");
  set(board, "aria-label", label);
  set(board, "data-roving", "");
  const stop = tiles.find((tile) => tile === root.lastTile) ?? tiles[0];
  tiles.forEach((tile, position) => {
    set(tile, "aria-label", names[position] ?? "");
    set(tile, "aria-disabled", String(!open.includes(position)));
    set(tile, "tabindex", tile === stop ? "0" : "-1");
  });
  return tiles.length === names.length;
}

function gather(root, { positions, pile }) {
  const to = root.querySelector(`[data-pile="${pile}"]`)?.getBoundingClientRect();
  if (!to || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const position of positions) {
    const from = tilesOf(root)[position]?.getBoundingClientRect();
    if (!from?.width) continue;
    const ghost = Object.assign(document.createElement("div"), { className: "nd-ghost" });
    ghost.style.cssText = `left:${from.x}px;top:${from.y}px;width:${from.width}px;height:${from.height}px`;
    document.body.append(ghost);
    const shift = `translate(${to.x + to.width / 2 - from.x - from.width / 2}px, ${to.bottom - from.y - from.height / 2}px)`;
    ghost
      .animate({ transform: ["none", `${shift} scale(${to.width / from.width}, 0.08)`] }, { duration: 500, easing: "ease-in" })
      .finished.finally(() => ghost.remove());
  }
}

export default function followTiles({ root, act, signal }) {
  let latest = null;
  const name = () => !latest?.tiles || nameTiles(root, latest.tiles);
  // A Button rewrites its own attributes whenever it changes.
  const observer = new MutationObserver(name);
  observer.observe(root, { subtree: true, attributeFilter: ["tabindex"] });
  signal.addEventListener("abort", () => observer.disconnect());
  const remember = ({ target }) => target.matches(".nd-tile") && (root.lastTile = target) && name();
  root.addEventListener("focusin", remember, { signal });

  const unanswered = new Set();
  const tap = async (event) => {
    const tile = event.target.closest(".nd-board .nd-tile");
    if (!tile) return;
    // The Button's own message would be lost in a cut.
    event.stopPropagation();
    // While the line is stalled, taps beyond one turn's two would be played blind.
    if (unanswered.has(tile) || unanswered.size >= 2) return;
    unanswered.add(tile);
    await act(tile, "tile", String(tilesOf(root).indexOf(tile)));
    unanswered.delete(tile);
  };
  root.addEventListener("click", tap, { capture: true, signal });

  return (update) => {
    if (update !== latest && update.gather) gather(root, update.gather);
    latest = update;
    return name();
  };
}
