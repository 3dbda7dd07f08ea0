// A seat of the virtual table: its panel's own pixels, and its three buttons.
import { byId } from "./dom.js";
import { listen, send } from "./link.js";
import { showHand, showTable } from "./table.js";

const KEYS = { ArrowLeft: "left", ArrowRight: "right", Enter: "ok", " ": "ok" };
const LIT = [159, 232, 255, 255];
const holdMs = Number(byId("box").dataset.holdMs);
const buttonFor = (key) => document.querySelector(`[data-key=${key}]`);
const down = new Map();
let stamp, sending = Promise.resolve();

function showPanel(pixels) {
  const canvas = byId("panel"), bytes = atob(pixels);
  const picture = new ImageData(canvas.width, canvas.height);
  for (let at = 0; at < bytes.length * 8; at += 1) {
    if (bytes.charCodeAt(at >> 3) & (0x80 >> (at & 7))) picture.data.set(LIT, at * 4);
  }
  canvas.getContext("2d").putImageData(picture, 0, 0);
}

function push(key) {
  if (down.has(key)) return;
  down.set(key, { stamp, timer: setTimeout(() => release(key, true), holdMs) });
  buttonFor(key).classList.add("down");
}

/** With `held` left out, the press is abandoned. */
function release(key, held) {
  const press = down.get(key);
  if (!down.delete(key)) return;
  clearTimeout(press.timer);
  buttonFor(key).classList.remove("down");
  // One at a time, so that quick presses arrive in order.
  if (held !== undefined) sending = sending.then(() => send("/api/press", { key, held, stamp: press.stamp }));
}

/** Enter and space work whatever has the focus, as they do anywhere; otherwise they are OK. */
function keyFor({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || byId("seated").hidden) return undefined;
  return KEYS[key] === "ok" && target.matches("a, button:not([data-key])") ? undefined
    : (KEYS[key] === "ok" && target.dataset.key) || KEYS[key];
}

byId("box").style.setProperty("--hold", `${holdMs}ms`);
for (const button of document.querySelectorAll("[data-key]")) {
  const { key } = button.dataset;
  button.addEventListener("pointerdown", (event) => event.button || push(key));
  button.addEventListener("pointerup", () => release(key, false));
  button.addEventListener("pointerleave", () => release(key));
  button.addEventListener("pointercancel", () => release(key));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
// Without the focus, Enter stays OK after a click on an arrow or a die.
addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
addEventListener("keydown", (event) => {
  const key = keyFor(event);
  if (key) event.preventDefault();
  if (key && event.key.startsWith("Arrow")) document.activeElement.blur();
  if (key && !event.repeat) push(key);
});
addEventListener("keyup", (event) => release(keyFor(event), false));
addEventListener("blur", () => [...down.keys()].forEach((key) => release(key)));

listen((board, you) => {
  if (!board.virtual) location.replace("/seat"); // The table has changed to real pieces.
  byId("unseated").hidden = !!you;
  byId("seated").hidden = !you;
  if (!you) return;
  stamp = board.stamp;
  showTable(board, you);
  showHand(board, you);
  if (you.panel) {
    showPanel(you.panel.pixels);
    byId("panel").setAttribute("aria-label", you.panel.words);
  }
});
