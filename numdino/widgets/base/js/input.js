// Turns what a visitor does into acts for the kernel. view.py lists them.

function forgiveDoubleTaps(root, signal) {
  let last = null;
  let touched = false;
  root.addEventListener("pointerdown", (event) => (touched = event.pointerType !== "mouse"), { capture: true, signal });
  root.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("button, a");
      if (event.detail === 0 || !button || button.hasAttribute("data-repeat")) return;
      // Safari does not count taps, so for fingers we do.
      const near = last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < 24;
      const again = touched ? near && event.timeStamp - last.time < 400 : event.detail > 1;
      if (!again) return void (last = { x: event.clientX, y: event.clientY, time: event.timeStamp });
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true, signal },
  );
  // A held Enter key is one press.
  const held = (event) => event.repeat && event.key === "Enter" && event.target.matches("button") && event.preventDefault();
  root.addEventListener("keydown", held, { capture: true, signal });
}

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

// Returns what to call with the id of each act that the kernel has finished.
function listen(el, send, signal) {
  const waiting = new Map(); // a live field's newest value, held back while the kernel is at work
  let underWay = null;
  const act = (source, arg, more = {}, buffers = []) => {
    const id = Math.random();
    send({ type: "act", act: source.dataset.act, arg, id, ...more }, buffers);
    return id;
  };
  const flush = () => {
    underWay = null;
    for (const [field, value] of waiting) underWay = act(field, value);
    waiting.clear();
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
  on("click", "button[data-act]", (button) => act(button, button.dataset.arg ?? null));
  on("submit", "form[data-act]", (form, event) => {
    event.preventDefault();
    act(form, Object.fromEntries(new FormData(form, event.submitter)));
  });
  // Inside a cell, JupyterLab cancels the browser's own way from Enter to a submit.
  on("keydown", "form[data-act] input.nd-field", ({ form }, event) => {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  on("input", "[data-act][data-live]", (field) => {
    waiting.set(field, valueOf(field));
    if (underWay === null) flush();
  });
  on("change", ":is(input, select, textarea)[data-act]:not([data-live])", async (field) => {
    if (field.type !== "file") return act(field, valueOf(field));
    const { files, buffers } = await readFiles(field);
    act(field, null, { files }, buffers);
  });
  return (id) => id === underWay && flush();
}
