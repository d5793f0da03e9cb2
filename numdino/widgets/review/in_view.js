// The board and the review differ in height, so after a change between them the page is brought back to them.

export default ({ root }) =>
  (update) => {
    if (update.bringIntoView) requestAnimationFrame(() => (root.closest(".nd-beside") ?? root).scrollIntoView({ block: "start" }));
    return true;
  };
