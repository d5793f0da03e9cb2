// The bar that shows how far she is in a lesson: it names the section, marks her place, and takes her on.
export default function lessonProgress({ root, signal }) {
  const panelOf = (step) =>
    [...document.querySelectorAll("[data-step]")].find((panel) => panel.dataset.step === step.dataset.for && panel.offsetParent);
  const isAbove = (element, share) => element.getBoundingClientRect().top < share * innerHeight;

  function mark() {
    const bar = root.querySelector(".nd-progress");
    if (!bar) return;
    bar.classList.toggle("nd-is-shown", root.getBoundingClientRect().bottom < 0);
    const headings = [...document.querySelectorAll(".page-article :is(h1, h2)")].filter((one) => one.offsetParent);
    const section = headings.filter((heading) => isAbove(heading, 0.5)).pop();
    bar.querySelector(".nd-section").textContent = section?.textContent.replace("¶", "") ?? "";
    const steps = [...bar.querySelectorAll("[data-for]")];
    const isInUse = (panel) => panel?.contains(document.activeElement) && isAbove(panel, 1) && panel.getBoundingClientRect().bottom > bar.offsetHeight;
    const here = steps.find((step) => isInUse(panelOf(step))) ?? steps.filter((step) => panelOf(step) && isAbove(panelOf(step), 0.6)).pop() ?? steps[0];
    for (const step of steps) step.classList.toggle("nd-is-here", step === here);
  }

  function goOn() {
    // The first that is left may lie behind a gate that is no question, such as an experiment.
    const shut = [...document.querySelectorAll(".nd-shut")].find((gate) => gate.offsetParent)?.closest(".nd-view");
    const panel = panelOf(root.querySelector("[data-for]:not(.nd-done)")) ?? shut;
    panel?.scrollIntoView({ block: "start" });
    panel?.querySelector("input, textarea, button")?.focus({ preventScroll: true });
  }

  addEventListener("scroll", mark, { passive: true, signal });
  addEventListener("focusin", mark, { signal });
  root.addEventListener("click", ({ target }) => target.closest(".nd-to-next") && goOn(), { signal });
  return () => {
    mark();
    return true;
  };
}
