// Sends each request of server_classes.py to the class server, and hands the answer to the view.
// It also takes the secret of a teacher's link out of the address bar.

const PATIENCE_MS = 40_000; // twice as long as the server waits for news

async function post(address, message, stop) {
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(message) };
    return await (await fetch(address, { ...request, signal: stop.signal })).json();
  } catch {
    return { refused: "unreachable" };
  } finally {
    clearTimeout(timer);
  }
}

export default ({ act, signal }) => {
  let [current, stop] = [null, null];
  const tell = (name, arg) => act(document.createElement("i"), name, arg);

  async function send(address, { number, message, delay }) {
    if (delay) await new Promise((resume) => setTimeout(resume, 1000 * delay));
    while (current === number) {
      stop = new AbortController();
      const answer = await post(address, message, stop);
      // With no news, the view need not hear of it.
      if (current === number && !(message.wait && answer.seen === message.seen)) return tell("class_news", { number, answer });
    }
  }

  function takeLink() {
    if (!/^#teacher(=|$)/.test(location.hash)) return;
    tell("teacher_link", { link: location.href });
    history.replaceState(null, "", location.pathname + location.search);
  }
  addEventListener("hashchange", takeLink, { signal });
  signal.addEventListener("abort", () => ((current = null), stop?.abort()));
  takeLink();

  return ({ classServer, classRequest }) => {
    if (classRequest && classRequest.number !== current) {
      current = classRequest.number;
      stop?.abort();
      send(classServer, classRequest);
    }
    return true;
  };
};
