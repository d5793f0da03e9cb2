// Patches the page to match new markup, so that focus, typing, live regions and animations carry on.

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function patchElement(old, next) {
  const written = (field) => (field.tagName === "TEXTAREA" ? field.textContent : field.getAttribute("value"));
  const isField = old.matches("input:not([type=file]), textarea");
  const rewritten = isField && written(old) !== written(next);
  // A choice that she has not yet submitted stays, unless the kernel has changed it.
  const rechecked = old.matches("[data-act]") || old.hasAttribute("checked") !== next.hasAttribute("checked");
  for (const { name } of [...old.attributes]) if (!next.hasAttribute(name) && name !== "data-touched") old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  // The kernel's echo of a field is older than what is being typed or dragged there.
  if (rewritten && old !== document.activeElement) old.value = next.value;
  if (rechecked && (old.type === "checkbox" || old.type === "radio")) old.checked = next.checked;
  const chosen = next.tagName === "SELECT" ? next.value : null;
  patchChildren(old, next);
  if (chosen !== null) old.value = chosen;
}

function patchChildren(parent, next) {
  const same = (a, b) =>
    a.nodeName === b.nodeName && a.dataset?.key === b.dataset?.key && a.classList?.[0] === b.classList?.[0];
  let cursor = parent.firstChild;
  for (const wanted of [...next.childNodes]) {
    let match = cursor;
    while (match && !same(match, wanted)) match = match.nextSibling;
    if (!match) {
      parent.insertBefore(wanted, cursor);
      continue;
    }
    while (cursor !== match) {
      const gone = cursor;
      cursor = cursor.nextSibling;
      gone.remove();
    }
    cursor = match.nextSibling;
    if (match.nodeType === Node.ELEMENT_NODE) patchElement(match, wanted);
    else if (match.data !== wanted.data) match.data = wanted.data;
  }
  while (cursor) {
    const gone = cursor;
    cursor = cursor.nextSibling;
    gone.remove();
  }
}

export function morph(el, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const link of template.content.querySelectorAll("a[data-page]")) {
    // A static site holds NAME.html where a server has NAME.ipynb.
    if (/(\.html|\/)$/.test(location.pathname)) {
      link.setAttribute("href", link.getAttribute("href").replace(/\.ipynb(?=\?|$)/, ".html"));
    }
  }
  // The figure is seen to travel to its new holder.
  const figure = el.querySelector("[data-holder]");
  const moves = figure && figure.dataset.holder !== template.content.querySelector("[data-holder]")?.dataset.holder;
  const from = moves && figure.getBoundingClientRect();
  patchChildren(el, template.content);
  const moved = from && !calm() && el.querySelector("[data-holder]");
  if (moved) {
    const to = moved.getBoundingClientRect();
    const [x, y] = [from.x - to.x, from.y - to.y];
    moved.animate(
      { transform: [`translate(${x}px, ${y}px)`, `translate(${x / 2}px, ${y / 2}px) scale(1.9)`, "none"] },
      { duration: 900, easing: "ease-in-out" },
    );
  }
}
