// What a stock Button lacks as a tile: a name, arrow keys, and a way to the pile.

const tilesOf = (root) => [...root.querySelectorAll(".nd-board .nd-tile")];

function nameTiles(root, { names, label, open }) {
  const tiles = tilesOf(root);
  const board = root.querySelector(".nd-board");
  const set = (el, name, value) => el.getAttribute(name) !== value && el.setAttribute(name, value);
  if (!board) return false;
  set(board, "role", "group");
  set(board, "aria-label", label);
  // One stop for Tab; the arrows do the rest.
  const stop = tiles.find((tile) => tile === root.lastTile) ?? tiles[0];
  tiles.forEach((tile, position) => {
    set(tile, "aria-label", names[position] ?? "");
    set(tile, "aria-disabled", String(!open.includes(position)));
    set(tile, "tabindex", tile === stop ? "0" : "-1");
  });
  return tiles.length === names.length;
}

function rememberTile(root, tile) {
  for (const other of tilesOf(root)) other.tabIndex = other === tile ? 0 : -1;
  root.lastTile = tile;
}

// Arrows go to the nearest button that way: among the tiles, or among the other buttons of the view.
function followArrow(root, event) {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const from = event.target;
  if (!way || event.altKey || event.metaKey || event.ctrlKey || !from.matches("button, a")) return;
  if (!root.matches(".nd-child")) return;
  const others = from.matches(".nd-tile") ? tilesOf(root) : root.querySelectorAll("button:not(.nd-tile), a");
  const centre = (el) => {
    const box = el.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  let [best, least] = [null, Infinity];
  for (const other of others) {
    if (other.disabled || !other.offsetWidth || other.closest("[inert]")) continue;
    const [dx, dy] = centre(other).map((value, axis) => value - [x, y][axis]);
    const [ahead, aside] = [dx * way[0] + dy * way[1], Math.abs(dx * way[1] + dy * way[0])];
    if (ahead > 12 && ahead + 3 * aside < least) [best, least] = [other, ahead + 3 * aside];
  }
  best?.focus();
  event.preventDefault();
  event.stopPropagation();
}

function gather(root, { positions, pile }) {
  const to = root.querySelector(`[data-pile="${pile}"]`)?.getBoundingClientRect();
  if (!to || calm()) return;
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
