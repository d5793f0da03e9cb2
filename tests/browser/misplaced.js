// What overlaps or overflows on the page as it stands. Badges and marks are laid over things on purpose, so an
// element that is taken out of the flow, or moved, counts only where its text meets other text.
() => {
  const SLACK = 2; // pixels
  const faults = [];
  const name = (el) => `${el.localName}.${[...el.classList].join(".")} "${el.textContent.slice(0, 30)}"`;
  const style = (el) => getComputedStyle(el);
  const meet = (a, b) => [Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)];
  // A dialog covers the status line, which stays for screen readers.
  const LEFT_OUT = "[inert], svg, math, mjx-container, select, .nd-bridge:has(> .nd-cover) > .nd-status";
  const isShown = (el) => el.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !el.closest(LEFT_OUT);
  const isInFlow = (el) => {
    const { position, display, transform, translate, scale, rotate, marginTop, marginBottom } = style(el);
    const isMoved = [transform, translate, scale, rotate].some((value) => value !== "none") || Math.min(parseFloat(marginTop), parseFloat(marginBottom)) < 0;
    return ["static", "relative"].includes(position) && !["inline", "contents"].includes(display) && !isMoved;
  };
  // The page scrolls away beneath a bar that stays in view.
  const barOf = (el) => el && (["fixed", "sticky"].includes(style(el).position) ? el : barOf(el.parentElement));
  // The part of a box that no scrolling or clipping ancestor hides.
  const visiblePart = ({ left, right, top, bottom }, el) => {
    for (; el !== document.body; el = el.parentElement) {
      if (style(el).overflowX === "visible") continue;
      const box = el.getBoundingClientRect();
      [left, right, top, bottom] = [Math.max(left, box.left), Math.min(right, box.right), Math.max(top, box.top), Math.min(bottom, box.bottom)];
    }
    return { left, right, top, bottom };
  };

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  const texts = [];
  for (const parent of [...document.querySelectorAll("main, main *")].filter(isShown)) {
    const box = parent.getBoundingClientRect();
    const { overflowX, overflowY, display, textOverflow } = style(parent);
    const children = [...parent.children].filter((child) => isShown(child) && isInFlow(child)).map((child) => [child.getBoundingClientRect(), child]);
    children.forEach(([one, child], index) => {
      const other = children.slice(index + 1).find(([other]) => Math.min(...meet(one, other)) > SLACK);
      if (other) faults.push(`${name(child)} overlaps ${name(other[1])}`);
    });
    const lines = [...parent.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()).flatMap((node) => {
      const range = new Range();
      range.selectNode(node);
      return [...range.getClientRects()];
    });
    // A line's box is taller than its letters.
    const letters = lines.map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 4, bottom: bottom - height / 4 }));
    texts.push(...letters.map((line) => [visiblePart(line, parent), parent]));
    // Code may take the right margin, and a box with no size only marks a place.
    if (display === "inline" || Math.min(box.width, box.height) <= SLACK || textOverflow === "ellipsis" || parent.matches(".page-code, .page-code *")) continue;
    for (const [inner, child] of [...children, ...letters.map((line) => [line, parent])]) {
      const sideways = overflowX !== "auto" && Math.max(box.left - inner.left, inner.right - box.right) > SLACK;
      const upright = overflowY !== "auto" && Math.max(box.top - inner.top, inner.bottom - box.bottom) > SLACK;
      if (sideways || upright) faults.push(`${child === parent ? "text" : name(child)} overflows ${name(parent)}`);
    }
  }
  texts.forEach(([one, el], index) => {
    const other = texts.slice(index + 1).find(([other, owner]) => owner !== el && Math.min(...meet(one, other)) > SLACK && barOf(el) === barOf(owner));
    if (other) faults.push(`the text of ${name(el)} lies on that of ${name(other[1])}`);
  });
  return [...new Set(faults)];
};
