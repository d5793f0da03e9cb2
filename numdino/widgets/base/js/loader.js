// All that anywidget loads for each view. The scripts and stylesheets are widgets of their own, sent and loaded once.

const modules = (window.numdinoModules ??= new Map());
const PAGE_WIDE = ["base", "art", "who"];

async function textOf(model, reference) {
  return (await model.widget_manager.get_model(reference.replace("IPY_MODEL_", ""))).get("text");
}

async function load(model, reference) {
  const text = await textOf(model, reference);
  if (!modules.has(text)) modules.set(text, import(URL.createObjectURL(new Blob([text], { type: "text/javascript" }))));
  return modules.get(text);
}

// The stylesheet NAME styles only an element with the class nd-uses-NAME and what is in it, and no rule changes its weight.
// Of a view within, it reaches only the outermost element. A selector that begins with `body` or `.jp-` is left as written.
function limit(rules, uses) {
  const within = `:where(${uses}, ${uses} > .nd-bridge *, ${uses} :not(${uses} .nd-view:not(${uses}) *))`;
  for (const rule of rules) {
    if (!rule.selectorText) {
      limit(rule.cssRules ?? [], uses);
      continue;
    }
    let depth = 0;
    // The selectors of a list, each on a line. A comma within brackets or quotes parts none.
    const lines = rule.selectorText.replace(/"(\\.|[^"])*"|[()]|, /g, (found) => {
      depth += (found === "(") - (found === ")");
      return found === ", " && !depth ? "\n" : found;
    });
    rule.selectorText = lines.split("\n").map((one) => (/^(body\b|\.jp-)/.test(one) ? one : one.replace(/::|$/, `${within}$&`))).join();
  }
}

async function addStylesheet(model, [name, reference]) {
  const id = `nd-sheet-${name}`;
  // Its place is taken at once, as the order of stylesheets counts.
  const style = document.getElementById(id) ?? document.head.appendChild(Object.assign(document.createElement("style"), { id }));
  if (style.reference === reference) return style.filled;
  style.reference = reference;
  return (style.filled = textOf(model, reference).then((css) => {
    style.textContent = css;
    if (!PAGE_WIDE.includes(name)) limit(style.sheet.cssRules, `.nd-uses-${name}`);
  }));
}

async function open(model) {
  const styled = Promise.all(model.get("stylesheets").map((sheet) => addStylesheet(model, sheet)));
  const [main, ...extras] = await Promise.all(model.get("scripts").map((script) => load(model, script)));
  await styled;
  return main.default(model, extras.map((extra) => extra.default));
}

export default () => {
  let bridge = null;
  return {
    // It does not wait: in JupyterLab anywidget gives up on a widget that takes two seconds to start.
    initialize({ model }) {
      bridge = open(model);
      return async () => (await bridge).close();
    },
    async render({ model, el }) {
      const close = (await bridge).render(el);
      let timer = null;
      // ipywidgets builds the Box around us in its own time.
      (function mark() {
        const root = el.closest(".nd-view");
        if (root) root.classList.add(...model.get("stylesheets").map(([name]) => `nd-uses-${name}`));
        else timer = setTimeout(mark, 10);
      })();
      return () => {
        clearTimeout(timer);
        close();
      };
    },
  };
};
