// Notices a lost kernel, which would otherwise leave the page silently frozen.

const PATIENCE = 6000; // without an answer, before the kernel counts as lost
const INTEREST = 600_000; // without a touch, before we stop asking, so that the server can end an idle kernel

// Each view loads its own copy of this module; the page needs one watch.
const watch = (window.numdinoWatch ??= { heard: 0, asked: null, touched: 0, ping: null, words: null, cover: null });

function heardKernel() {
  watch.heard = performance.now();
  watch.asked = null;
  watch.cover?.close();
  watch.cover?.remove();
  watch.cover = null;
}

function showLost() {
  if (watch.cover) return;
  const { title, button, lang } = watch.words ?? { title: "The page fell asleep.", button: "Carry on", lang: "en" };
  const cover = Object.assign(document.createElement("dialog"), { className: "nd-lost", lang });
  cover.innerHTML = `<i class="nd-pic nd-p-asleep"></i><h2></h2><button class="nd-go"><i class="nd-pic nd-p-again"></i><span></span></button>`;
  cover.querySelector("h2").textContent = title;
  cover.querySelector("span").textContent = button;
  cover.setAttribute("aria-label", title);
  cover.addEventListener("cancel", (event) => event.preventDefault());
  cover.querySelector("button").addEventListener("click", async () => {
    // Reloading while the server is down would swap this button for the browser's error page.
    cover.classList.add("nd-trying");
    const isUp = () => fetch(new URL("/", location), { method: "HEAD", cache: "no-store", redirect: "manual" });
    for (;;) {
      if (await isUp().catch(() => false)) return location.reload();
      await new Promise((resume) => setTimeout(resume, 2000));
      if (!cover.isConnected) return;
    }
  }, { once: true });
  document.body.append((watch.cover = cover));
  cover.showModal();
}

function watchKernel(ping) {
  // JupyterLab shows the kernel's state itself, and there a long cell is no fault.
  if (watch.ping || !("voila" in document.body.dataset)) return;
  watch.ping = ping;
  const touch = () => (watch.touched = performance.now());
  touch();
  for (const type of ["pointerdown", "keydown", "visibilitychange"]) document.addEventListener(type, touch, true);
  let lastLook = performance.now();
  setInterval(() => {
    const now = performance.now();
    // Time asleep is not time spent waiting.
    if (now - lastLook > 3000 && !watch.cover) watch.asked = null;
    lastLook = now;
    if (document.hidden || now - watch.touched > INTEREST) return;
    if (watch.asked === null && now - watch.heard > 3000) {
      watch.asked = now;
      if (!attempt(watch.ping)) showLost();
    } else if (watch.asked !== null && now - watch.asked > PATIENCE) showLost();
  }, 1000);
}
