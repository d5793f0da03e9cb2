// A child's tap. Browsers send no click while another finger is down, or after a small slide, so we make the click.
// Touch events, unlike pointer events, go on after a page has begun to scroll, so scrolling can stay as it is.

const BUTTONS = ":is(.nd-child, .nd-dialog, .nd-strip) :is(button, a), main .page-trouble .page-button";
const LONGEST_SLIDE = 36; // pixels
const LONGEST_PRESS_MS = 3000;
const DOUBLE_TAP = { pixels: 24, ms: 400 };
const HAMMERING_MS = 700;

const holds = new WeakMap();

// Shows a button as touched, until the returned function is called. A finger and an unanswered act may both hold it.
export function hold(button) {
  const change = (by) => {
    holds.set(button, (holds.get(button) ?? 0) + by);
    button.toggleAttribute("data-touched", holds.get(button) > 0);
  };
  change(1);
  return () => change(-1);
}

export function followFingers() {
  const presses = new Map();
  let [lastTap, scrolledAt] = [null, -Infinity];
  const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const on = (type, handle, passive = true) => document.addEventListener(type, handle, { capture: true, passive });
  const drop = (id) => {
    presses.get(id)?.release();
    presses.delete(id);
  };
  const dropAll = () => [...presses.keys()].forEach(drop);

  // She may drag a thing to Dino, where the page does not scroll.
  const hasSlidOff = (press, touch) => distance(press, touch) > LONGEST_SLIDE && !press.button.matches(".nd-screen [data-drag]");

  // Taps that keep coming at one spot are not meant for a screen that has appeared there meanwhile.
  const isHammering = (touch, time) => {
    if (!lastTap || distance(touch, lastTap) > LONGEST_SLIDE || time - lastTap.latest > HAMMERING_MS) return false;
    lastTap.latest = time;
    return !lastTap.button.isConnected;
  };

  // Safari does not count taps, so for fingers we do.
  const isSecondTap = (button, { clientX, clientY }, time) => {
    if (button.hasAttribute("data-repeat")) return false;
    const tap = { button, clientX, clientY, time, latest: time };
    if (lastTap && distance(tap, lastTap) < DOUBLE_TAP.pixels && time - lastTap.time < DOUBLE_TAP.ms) return true;
    lastTap = tap;
    return false;
  };

  on("scroll", (event) => (scrolledAt = event.timeStamp));
  window.visualViewport.addEventListener("resize", () => window.visualViewport.scale !== 1 && dropAll());
  on("keydown", () => delete document.documentElement.dataset.fingers);
  on("touchstart", (event) => {
    document.documentElement.dataset.fingers = "";
    // This finger only stops the page from rolling on.
    if (event.timeStamp - scrolledAt < 80) return;
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      drop(identifier);
      const button = target.closest?.(BUTTONS);
      if (!button || button.disabled) continue;
      presses.set(identifier, { button, clientX, clientY, time: event.timeStamp, release: hold(button) });
    }
  });
  on("touchmove", (event) => {
    for (const touch of event.changedTouches) {
      const press = presses.get(touch.identifier);
      if (press && hasSlidOff(press, touch)) drop(touch.identifier);
    }
  });
  on("touchcancel", (event) => [...event.changedTouches].forEach(({ identifier }) => drop(identifier)));
  const lift = (event) => {
    for (const touch of event.changedTouches) {
      if (event.cancelable && touch.target.closest?.(BUTTONS)) event.preventDefault();
      const press = presses.get(touch.identifier);
      const isLeftOver = isHammering(touch, event.timeStamp);
      if (!press) continue;
      const isTap = !isLeftOver && !hasSlidOff(press, touch) && event.timeStamp - press.time < LONGEST_PRESS_MS;
      drop(touch.identifier);
      if (!isTap) continue;
      // Fingers that were down before this one are resting, and lifting them is no tap.
      for (const [id, other] of presses) if (other.time <= press.time) drop(id);
      if (isSecondTap(press.button, press, event.timeStamp)) continue;
      // As a real click would, so that a field which was being typed in reports its change.
      press.button.focus({ preventScroll: true });
      press.button.click();
    }
  };
  on("touchend", lift, false);

  let isMouse = true;
  on("pointerdown", (event) => (isMouse = event.pointerType === "mouse"));
  const forgiveDoubleClick = (event) => {
    const button = event.target.closest?.(".nd-view :is(button, a)");
    if (event.detail === 0 || !button || button.hasAttribute("data-repeat")) return;
    if (!(isMouse ? event.detail > 1 : isSecondTap(button, event, event.timeStamp))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  on("click", forgiveDoubleClick, false);
}
