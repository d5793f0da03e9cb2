// Carries messages between the teacher's view and the server. widgets/teacher/live.py is the view's end.

let told = { text: "", time: 0 };

async function relay() {
  const form = document.querySelector("form.nd-c-relay");
  if (form) {
    const message = JSON.parse(form.dataset.message);
    const answer = await post("teacher", message);
    const text = JSON.stringify(answer);
    const isNews = (answer.refused ?? "") !== form.dataset.refused || (!answer.refused && answer.seen !== message.seen);
    // The view confirms by its next message. Until then, a repeat would only queue up behind the first.
    if (isNews && (text !== told.text || performance.now() - told.time > 3000)) {
      told = { text, time: performance.now() };
      form.elements.answer.value = text;
      form.elements.secret.value = message.secret;
      form.requestSubmit();
    }
  }
  setTimeout(relay, 400);
}
relay();
