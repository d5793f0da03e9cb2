// Opens a translated lesson in the visitor's language, and lets her pick another.
(() => {
  const picker = document.querySelector(".page-home select");
  const offered = [...picker.options].map((option) => option.value);
  const shown = document.documentElement.dataset.lang;
  const isStatic = document.body.dataset.voila === "voici";
  const file = (lang) => `${encodeURIComponent(picker.dataset.page)}${lang === offered[0] ? "" : `.${lang}`}.html`;

  function open(lang) {
    const url = new URL(location);
    url.searchParams.set("lang", lang);
    if (isStatic) url.pathname = new URL(file(lang), url).pathname;
    location.replace(url);
  }

  // The site has a file for each translation. All else knows the page by its first name.
  if (isStatic && shown !== offered[0]) {
    history.replaceState(history.state, "", file(offered[0]) + location.search + location.hash);
  }
  const wish = window.numdinoLanguage;
  if (wish === shown) [picker, picker.parentNode].forEach(window.numdinoTranslate);
  const hasServerHeard = !isStatic && new URLSearchParams(location.search).get("lang") === wish;
  if (wish !== shown && offered.includes(wish) && !hasServerHeard) open(wish);

  picker.addEventListener("change", () => {
    try {
      localStorage.setItem("numdino:language", JSON.stringify({ version: 1, lang: picker.value }));
    } catch {
      // The link keeps it.
    }
    open(picker.value);
  });
})();
