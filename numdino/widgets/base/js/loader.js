// All that anywidget loads for each view. The scripts and stylesheets are widgets of their own, sent and loaded once.

const modules = (window.numdinoModules ??= new Map());

async function textOf(model, reference) {
  return (await model.widget_manager.get_model(reference.replace("IPY_MODEL_", ""))).get("text");
}

async function load(model, reference) {
  const text = await textOf(model, reference);
  if (!modules.has(text)) modules.set(text, import(URL.createObjectURL(new Blob([text], { type: "text/javascript" }))));
  return modules.get(text);
}

async function addStylesheet(model, [name, reference]) {
  const id = `nd-sheet-${name}`;
  // Its place is taken at once, as the order of stylesheets counts.
  const style = document.getElementById(id) ?? document.head.appendChild(Object.assign(document.createElement("style"), { id }));
  if (style.reference === reference) return style.filled;
  style.reference = reference;
  return (style.filled = textOf(model, reference).then((css) => (style.textContent = css)));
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
    render: async ({ el }) => (await bridge).render(el),
  };
};
