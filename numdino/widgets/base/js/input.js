// Turns what a visitor does into acts for the kernel. view.py lists them.
import { hold } from "./touch.js";

const IMPATIENT_MS = 400;

async function readFiles(input) {
  let room = Number(input.dataset.limit ?? Infinity);
  const [files, buffers] = [[], []];
  for (const file of input.files) {
    const sent = file.size <= room;
    files.push({ name: file.name, sent });
    if (!sent) continue;
    room -= file.size;
    buffers.push(await file.arrayBuffer());
  }
  input.value = "";
  return { files, buffers };
}

export function listen(el, send, signal) {
  const waiting = new Map(); // a live field's newest value, held back while the kernel is at work
  const unanswered = new Map();
  let underWay = 0;
  const act = (source, arg, more = {}, buffers = []) => send({ type: "act", act: source.dataset.act, arg, ...more }, buffers);
  const flush = () => {
    for (const [field, value] of waiting) {
      underWay++;
      act(field, value).then(() => --underWay || flush());
    }
    waiting.clear();
  };
  // On a slow line she presses again because nothing has happened yet, and means it once.
  const press = async (source, button, arg) => {
    const what = JSON.stringify([source.dataset.act, arg]);
    if (performance.now() - unanswered.get(what) > IMPATIENT_MS && !source.hasAttribute("data-repeat")) return;
    unanswered.set(what, performance.now());
    await act(source, arg).then(button && hold(button));
    unanswered.delete(what);
  };
  const on = (type, selector, handle) =>
    el.addEventListener(
      type,
      (event) => {
        const source = event.target.closest(selector);
        if (!source) return;
        if (type !== "input" && waiting.size) flush();
        handle(source, event);
      },
      { signal },
    );
  const valueOf = (field) => {
    const value = field.type === "checkbox" ? field.checked : field.value;
    return "arg" in field.dataset ? [field.dataset.arg, value] : value;
  };
  on("click", "button[data-act]", (button) => press(button, button, button.dataset.arg ?? null));
  on("submit", "form[data-act]", (form, event) => {
    event.preventDefault();
    press(form, event.submitter, Object.fromEntries(new FormData(form, event.submitter)));
  });
  // Inside a cell, JupyterLab cancels the browser's own way from Enter to a submit.
  on("keydown", "form[data-act] input.nd-field", ({ form }, event) => {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  on("input", "[data-act][data-live]", (field) => {
    waiting.set(field, valueOf(field));
    if (!underWay) flush();
  });
  on("change", ":is(input, select, textarea)[data-act]:not([data-live])", async (field) => {
    if (field.type !== "file") return act(field, valueOf(field));
    const { files, buffers } = await readFiles(field);
    act(field, null, { files }, buffers);
  });
}
