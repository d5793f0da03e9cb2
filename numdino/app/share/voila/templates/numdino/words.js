// Puts the template's own sentences and the tab's title into the visitor's language.
// In the JavaScript of 2009, as it also speaks to browsers that are too old for the rest.
(function () {
  var words = JSON.parse(document.getElementById("page-words").textContent);
  var root = document.documentElement;
  var title = document.title;

  function inLink() {
    return (/[?&]lang=([^&]*)/.exec(location.search) || [])[1];
  }

  function remembered() {
    try {
      return JSON.parse(localStorage.getItem("numdino:language")).lang;
    } catch (nothingStored) {
      return "";
    }
  }

  // Back leads to an earlier page, and does not undo the choice of a language.
  function keepTabsLanguage() {
    try {
      var last = sessionStorage.getItem("numdino-language");
      if (last !== remembered() || !inLink() || last === inLink()) return;
      history.replaceState(history.state, "", location.href.replace(/([?&]lang=)[^&#]*/, "$1" + last));
      location.reload();
    } catch (noStorage) {
      // The link decides.
    }
  }
  if (window.performance && performance.navigation && performance.navigation.type === 2) keepTabsLanguage();
  addEventListener("pageshow", function (event) {
    if (event.persisted) keepTabsLanguage();
  });
  addEventListener("pagehide", function () {
    try {
      if (inLink()) sessionStorage.setItem("numdino-language", inLink());
    } catch (noStorage) {
      // The link decides.
    }
  });

  var lang =
    [inLink(), remembered()]
      .concat(navigator.languages || [])
      .map(function (wish) {
        return String(wish).toLowerCase().split(/[-_]/)[0];
      })
      .filter(function (wish) {
        return Object.prototype.hasOwnProperty.call(words, wish);
      })[0] || "en";

  window.numdinoLanguage = lang;

  function translated(english) {
    return (words[lang] && words[lang][english]) || english;
  }

  window.numdinoTranslate = function (part) {
    part.lang = lang;
    if (part.hasAttribute("aria-label")) part.setAttribute("aria-label", translated(part.getAttribute("aria-label")));
    [].forEach.call(part.querySelectorAll("h1, p, .page-button, .page-home a"), function (element) {
      element.lastChild.data = translated(element.lastChild.data.trim());
    });
    return part;
  };

  [].forEach.call(document.querySelectorAll(".page-cover"), window.numdinoTranslate);
  document.title = translated(title);
  if (document.querySelector("main.page-cover")) root.lang = lang;
  // A child's screen sets the page's language when an adult picks another.
  new MutationObserver(function () {
    lang = root.lang;
    document.title = translated(title);
  }).observe(root, { attributes: true, attributeFilter: ["lang"] });
})();
