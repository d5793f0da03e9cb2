// One view's line to the kernel. Messages are numbered and kept until answered, so a cut loses none and repeats none.
// delivery.py is the other end.
import { attempt, canStore } from "./storage.js";

const ASK_AGAIN_MS = 3000;
const CONFIRM_MS = 1000;

export function openChannel(model, signal) {
  const sender = Math.random().toString(36).slice(2);
  let [sent, got, outbox, timer] = [0, 0, [], null];
  const post = (message, buffers) =>
    attempt(() => model.send({ ...message, sender, got, canStore: canStore() }, undefined, buffers));
  const after = (ms, action) => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };
  const sync = () => {
    if (!sent) return;
    post({ type: "sync", sent });
    after(ASK_AGAIN_MS, sync);
  };
  addEventListener("numdino:reconnected", sync, { signal });
  addEventListener("numdino:can-store", sync, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));

  return {
    ping: () => post({ type: "ping" }),
    // Resolves once the kernel has dealt with it.
    send: (message, buffers) =>
      new Promise((answered) => {
        outbox.push({ message: { ...message, number: ++sent }, buffers, answered });
        post(outbox.at(-1).message, buffers);
        if (outbox.length === 1) after(ASK_AGAIN_MS, sync);
      }),
    // Returns the orders that are still to be carried out: those of lost updates, then this one's.
    receive(update) {
      const orders = [...update.earlier.filter(({ number }) => number > got), update];
      got = update.number;
      const done = update.done[sender] ?? 0;
      for (const { message, answered } of outbox) if (message.number <= done) answered();
      outbox = outbox.filter(({ message }) => message.number > done);
      if (update.resend === sender) for (const { message, buffers } of outbox) post(message, buffers);
      if (outbox.length) after(ASK_AGAIN_MS, sync);
      else if (update.confirm) after(CONFIRM_MS, () => post({ type: "confirm" }));
      else clearTimeout(timer);
      return orders;
    },
  };
}
