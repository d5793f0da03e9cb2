// Hides what follows a lesson's shut gate, and keeps the reader's place over a reload.
const questionsAsked = () => /[?&](test=1|questions=[^&]+)(&|$)/.exec(location.search)?.[1];
if (questionsAsked()) document.documentElement.dataset.questionsAlone = "";
addEventListener("DOMContentLoaded", () => {
  const root = document.documentElement;
  const article = document.querySelector(".page-article");
  // A test opens at its rules, wherever she was in the lesson.
  const key = `numdino:place:${location.pathname}${questionsAsked() ?? ""}`;

  // A widget that is not yet drawn may turn out to be a gate.
  const isGate = (part) =>
    part.querySelectorAll(".nd-gate").length > part.querySelectorAll(".nd-open").length ||
    (part.dataset.awaits === "widget" && !part.querySelector(".jupyter-widgets") && article.querySelector(".nd-course"));
  const markGate = () => {
    const gate = [...article.children].find(isGate);
    for (const part of article.children) part.classList.toggle("page-gate", part === gate);
  };
  // A test, or a link to some questions, leaves out the rest, unless the lesson says that it shows all.
  const markWhatStays = () => {
    if (!("questionsAlone" in root.dataset)) return;
    const isDrawn = (part) => part.querySelector(".jupyter-widgets");
    const hasNoLesson = !article.querySelector(".nd-course, [cell-index]") && [...article.querySelectorAll("[data-awaits=widget]")].every(isDrawn);
    if (hasNoLesson || article.querySelector(".nd-whole-page")) delete root.dataset.questionsAlone;
    const title = article.querySelector("h1")?.closest(".page-article > *");
    title?.classList.add("page-title");
    for (const part of article.querySelectorAll(":scope > *, .jp-OutputArea-child")) {
      part.classList.toggle("page-stays", Boolean(part.querySelector(".nd-stays, .page-trouble") || part.closest("[data-with-questions], .page-trouble")));
    }
  };
  const mark = () => {
    markGate();
    markWhatStays();
  };
  new MutationObserver(mark).observe(article, { subtree: true, childList: true });
  markWhatStays();

  // The page grows as its parts are drawn, so it is put back again and again, until she moves it herself.
  let place = null;
  try {
    place = JSON.parse(sessionStorage.getItem(key));
  } catch {
    // With no storage, the page opens at the top.
  }
  if (place?.version !== 1 || location.hash) place = null;
  history.scrollRestoration = "manual";
  new ResizeObserver(() => {
    const part = article.children[place?.part];
    if (part?.offsetParent) scrollBy(0, part.getBoundingClientRect().top - place.top);
  }).observe(article);
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (place = null), true);
  const keepPlace = () => {
    const part = [...article.children].findIndex((one) => one.getBoundingClientRect().bottom > 0);
    const top = article.children[part]?.getBoundingClientRect().top;
    try {
      if (!place) sessionStorage.setItem(key, JSON.stringify({ version: 1, part, top }));
    } catch {
      // The lesson itself says that nothing is being kept.
    }
  };
  addEventListener("scroll", keepPlace, { passive: true });
});
