// Notices a lost kernel, which would otherwise leave the page silently frozen.
import { saveBackup } from "./backup.js";
import { _, carryOnButton, element, picture, showDialog } from "./dialog.js";

const QUIET = 3000; // without a message, before the kernel is asked
const PATIENCE = 6000; // without an answer, before the kernel counts as lost
const LONGEST_WORK = 180_000; // of a busy kernel, before it counts as stuck
const INTEREST = 600_000; // without a touch, before we stop asking, so that the server can end an idle kernel

const watch = { heard: 0, asked: null, busy: 0, touched: 0, ping: null, launch: null, cover: null };

export function heardKernel() {
  watch.heard = performance.now();
  watch.asked = null;
  watch.cover?.close();
  watch.cover = null;
}

// "up", "away" or, on Binder, "ended": there another server answers in place of ours.
async function serverState() {
  // Asking for the page itself would start a kernel, except on the static site, whose offline copy then answers.
  const address = location.pathname.replace(/voila\/render\/.*/, "api");
  const options = { cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(PATIENCE) };
  const reply = await fetch(address, options).catch(() => null);
  if (!reply) return "away";
  if (watch.launch) return reply.ok ? "up" : "ended";
  return reply.status >= 502 ? "away" : "up";
}

function launchLink() {
  const query = new URLSearchParams(location.search);
  query.delete("token");
  query.set("restore", "1");
  const page = location.pathname.slice(location.pathname.indexOf("voila/render/"));
  return `${watch.launch}?urlpath=${encodeURIComponent(`${page}?${query}`)}`;
}

function showEnded(cover) {
  cover.classList.replace("nd-trying", "nd-ended");
  cover.querySelector("button").replaceWith(
    element("p", {}, _("Binder has ended this session. Save your work to a file, then start a new session. It will ask for the file.")),
    element("button.nd-button", { onclick: saveBackup }, `1. ${_("Save to a file")}`),
    // In a new tab, as a launch can fail, and this one still holds her work.
    element("a.nd-button.nd-primary", { href: launchLink(), target: "_blank", rel: "noreferrer" }, `2. ${_("Start a new session")}`),
  );
  cover.querySelector("button").focus();
}

// Reloading while the server is away would swap this button for the browser's error page.
async function carryOn(cover) {
  cover.classList.add("nd-trying");
  while (cover.open) {
    const state = await serverState();
    if (state === "up" && cover.open) return location.reload();
    if (state === "ended") return showEnded(cover);
    await new Promise((resume) => setTimeout(resume, 2000));
  }
}

// A view that must come back by itself has an element with two sentences: `data-lost`, and `data-away` for a server that is gone.
async function explain(button, { lost, away }) {
  const told = element("p", {}, lost);
  button.before(told);
  if ((await serverState()) !== "away") return;
  told.append(` ${away}`);
  button.click();
}

function showLost() {
  const button = carryOnButton();
  const cover = showDialog("lost", _("Dino fell asleep."), picture("asleep"), element("h2", {}, _("Dino fell asleep.")), button);
  cover.addEventListener("cancel", (event) => event.preventDefault());
  button.addEventListener("click", () => carryOn(cover), { once: true });
  const sentences = document.querySelector("[data-lost]")?.dataset;
  if (sentences && !watch.launch) explain(button, sentences);
  return cover;
}

export function watchKernel(ping, launch) {
  // JupyterLab shows the kernel's state itself, and there a long cell is no fault.
  if (!("voila" in document.body.dataset)) return;
  const isWatching = watch.ping !== null;
  // The view that spoke last is the least likely to have been closed.
  watch.ping = ping;
  watch.launch ??= launch;
  if (isWatching) return;
  const touch = () => (watch.touched = performance.now());
  touch();
  for (const type of ["pointerdown", "keydown", "visibilitychange"]) document.addEventListener(type, touch, true);
  // The template's scripts answer "numdino:unanswered" with this, if they know that the kernel is at work.
  addEventListener("numdino:busy", () => (watch.busy = performance.now()));
  let [lastLook, lastPing] = [performance.now(), 0];
  setInterval(() => {
    const now = performance.now();
    // Time asleep is not time spent waiting.
    if (now - lastLook > QUIET && !watch.cover) watch.asked = null;
    lastLook = now;
    if (document.hidden || now - watch.touched > INTEREST || now - watch.heard < QUIET) return;
    watch.asked ??= now;
    const isLost = now - Math.max(watch.asked, watch.busy) > PATIENCE || now - watch.asked > LONGEST_WORK;
    if (isLost && !watch.cover?.open) watch.cover = showLost();
    // Again and again, as the question or its answer may have been lost.
    if (now - lastPing < QUIET) return;
    lastPing = now;
    watch.ping();
    if (now > watch.asked) dispatchEvent(new Event("numdino:unanswered"));
  }, 1000);
}
