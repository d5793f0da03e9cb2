// Browsers send no click while another finger rests on the screen. A cover may be up with no view to make up for that.
addEventListener("touchend", (event) => {
  for (const { target, clientX, clientY } of event.changedTouches) {
    const button = target.closest?.(".page-cover .page-button");
    if (!button?.contains(document.elementFromPoint(clientX, clientY))) continue;
    if (event.cancelable) event.preventDefault();
    button.click();
  }
});
