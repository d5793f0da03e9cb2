// A pupil with a perfect memory, who lives in the page so that her timings include no test harness.
window.pupil ??= (() => {
  const PATIENCE_MS = 120000;
  const rest = (ms) => new Promise((resume) => setTimeout(resume, ms));

  // Resolves with the time at which the condition first held.
  const when = (condition, what) =>
    new Promise((resolve, reject) => {
      const look = () => {
        if (!condition()) return;
        resolve(performance.now());
        changes.disconnect();
        clearTimeout(timer);
      };
      const changes = new MutationObserver(look);
      const timer = setTimeout(() => reject(new Error(`waited in vain for ${what}`)), PATIENCE_MS);
      changes.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      look();
    });

  const appears = (selector) => when(() => document.querySelector(selector), selector);

  async function timeTap(button, hasAnswered) {
    const answered = when(hasAnswered, "the answer to a tap");
    const start = performance.now();
    button.click();
    return (await answered) - start;
  }

  // Plays a board opened with players=1&ask=0 to its end. Returns each tap's time to its flip.
  async function playGame(restMs = 0) {
    const tiles = [...document.querySelectorAll(".nd-tile")];
    const face = (tile) => /\bnd-([nq]\d+|dino)\b/.exec(tile.className)?.[1];
    const partner = (name) => (name[0] === "n" ? "q" : "n") + name.slice(1);
    const isOver = () => document.querySelector(".nd-result");
    const open = () => tiles.filter((tile) => tile.matches('.nd-down[aria-disabled="false"]'));
    const seen = new Map();
    const times = [];

    async function turn(choose) {
      await rest(restMs);
      await when(() => isOver() || choose(open()), "a tile to turn");
      if (isOver()) return null;
      const tile = choose(open());
      const time = await timeTap(tile, () => face(tile) || isOver());
      // She can be quicker than the news that her last flip ended the game.
      if (!face(tile)) return null;
      times.push(time);
      seen.set(tile, face(tile));
      return face(tile);
    }
    const known = () => [...seen.values()];
    const taken = new Set();
    const unseen = (choices) => choices.find((tile) => !seen.has(tile));
    const withFace = (name) => (choices) => choices.find((tile) => seen.get(tile) === name);

    while (!isOver()) {
      const ready = known().find((name) => name[0] === "n" && !taken.has(name) && known().includes(partner(name)));
      const first = await turn(ready ? withFace(ready) : unseen);
      if (!first || first === "dino") continue;
      const second = await turn(known().includes(partner(first)) ? withFace(partner(first)) : unseen);
      if (second === partner(first)) taken.add(first).add(second);
    }
    return times;
  }

  async function clickButton(clicks, restMs) {
    const button = document.querySelector(".widget-button");
    const times = [];
    while (times.length < clicks) {
      await rest(restMs);
      const before = button.textContent;
      times.push(await timeTap(button, () => button.textContent !== before));
    }
    return times;
  }

  // Works down a lesson. A step is a panel's heading and her answer, or the label of a button to press.
  // Returns the time that each press took to be answered.
  async function workThrough(steps, restMs) {
    const times = [];
    async function press(find, hasAnswered) {
      await rest(restMs);
      await when(find, "a part of the lesson");
      find().scrollIntoView();
      times.push(await timeTap(find(), hasAnswered));
    }
    for (const { heading, answer, label } of steps) {
      if (label) {
        const find = () => document.querySelector(`button[aria-label="${label}"]`);
        await press(find, () => !find());
        continue;
      }
      const panels = () => [...document.querySelectorAll(".nd-prediction, .nd-question")];
      const panel = () => panels().find((each) => each.querySelector(".nd-kicker").textContent === heading);
      const isDone = () => panel().matches(".nd-solved") || panel().querySelector(".nd-locked");
      await when(panel, heading);
      const choices = panel().querySelectorAll("[type=radio]");
      if (choices.length) choices[answer].checked = true;
      else panel().querySelector(".nd-field").value = answer;
      // A guess is read back, and locked at the second press.
      const submit = () => panel().querySelector("[type=submit]");
      await press(submit, () => isDone() || panel().querySelector(".nd-read-as"));
      if (!isDone()) await press(submit, isDone);
    }
    await appears("img.nd-chart");
    return times;
  }

  return { when, appears, playGame, clickButton, workThrough };
})();
