// Tells a browser below the minimum so, and fills the gaps in those above it. In the JavaScript of 2009.
(function () {
  function N_(english) {
    return english;
  }
  function hasLookbehind() {
    try {
      return Boolean(new RegExp("(?<=a)"));
    } catch (unknown) {
      return false;
    }
  }
  var isRecent = window.CSS && CSS.supports("container-type", "size") && "inert" in document.body && AbortSignal.timeout;
  // Pyodide needs Safari 16.4, which is also the first with lookbehind.
  if (!isRecent || (document.body.getAttribute("data-voila") === "voici" && !hasLookbehind())) {
    var cover = document.querySelector(".page-loading");
    var sentence = document.createElement("p");
    sentence.textContent = N_("This browser is too old for the dinosaur. Please update it, or use another device.");
    cover.replaceChild(sentence, cover.querySelector(".page-steps"));
    cover.setAttribute("role", "alert");
    cover.removeAttribute("aria-label");
    window.numdinoTranslate(cover);
    window.stop();
    return;
  }

  // anywidget calls it for every view. Safari has it from 17.4.
  if (AbortSignal.any) return;
  AbortSignal.any = function (signals) {
    var any = new AbortController();
    signals.forEach(function (signal) {
      function follow() {
        any.abort(signal.reason);
      }
      if (signal.aborted) follow();
      else signal.addEventListener("abort", follow, { signal: any.signal });
    });
    return any.signal;
  };
})();
