// Keeps forms and buttons from being used too early, or twice.
//
// This is no module, so that it runs before the page is drawn.

// Until the modules have run, a tap would be lost, or put a form's fields in the address.
document.documentElement.classList.add("loading");
addEventListener("DOMContentLoaded", () => {
  document.documentElement.classList.remove("loading");
  const firstField = document.querySelector("[autofocus]");
  if (firstField) firstField.focus();
});

// A camera that does not answer leaves the page where it is for no longer than this.
const PATIENCE_MS = 10000;
let sentAt = -Infinity;

// A form that leaves the page is sent once, however often it is clicked. A download stays on it.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || "download" in event.target.dataset) return;
  if (performance.now() < sentAt + PATIENCE_MS) event.preventDefault();
  else sentAt = performance.now();
});
addEventListener("pageshow", () => {
  sentAt = -Infinity;
});
