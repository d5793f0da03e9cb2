// Prints the markup in an update's `print`, and nothing else of the page. It needs no server, so a static site has it too.

const ALONE = `
  @media screen { body > [data-printed] { display: none !important; } }
  @media print {
    @page { margin: 14mm; }
    html, body { height: auto !important; margin: 0 !important; padding: 0 !important; overflow: visible !important; background: none !important; }
    body > :not([data-printed]) { display: none !important; }
  }`;

export default ({ root, signal }) => {
  let sheet = null;
  const clear = () => sheet?.remove();
  // Safari may report the end of printing before it has drawn the pages, so they stay until the next touch or key.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, clear, { signal, capture: true });
  return (update) => {
    if (update.print) {
      clear();
      // A copy of the view's own element, since the view's stylesheets reach only what lies in one.
      sheet = root.cloneNode(false);
      sheet.toggleAttribute("data-printed");
      sheet.innerHTML = `<style>${ALONE}</style>${update.print}`;
      document.body.append(sheet);
      setTimeout(print, 200);
    }
    return true;
  };
};
