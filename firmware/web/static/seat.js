// A phone as a seat.
import { byId, classes, el, fill, toast } from "./dom.js";
import { listen, send } from "./link.js";
import { showPhotoButtons } from "./reveal.js";
import { showHand, showTable } from "./table.js";

// The second half of a double tap would land on whatever the first one opened.
const SETTLING_MS = 350;
let settling, byKeyboard, wasActing;

// Only what the visitor picked themselves: a seat that was merely suggested may since have changed.
let pickedSeat;

function seatNote({ name, free, vacant }, phase) {
  if (!free) return el("bdi", {}, name);
  if (vacant) return ["take over from ", el("bdi", {}, name)];
  return phase === "lobby" ? "free" : "next game";
}

function showFreeSeats({ seats, phase }) {
  const shown = seats.map(({ name, free, vacant, suggested }) => [name, free, vacant, suggested]);
  fill(byId("free"), [shown, phase === "lobby"], () => {
    const chosen = seats.find(({ seat, free }) => free && seat === pickedSeat) ?? seats.find((seat) => seat.suggested);
    return seats.map((seat) => el("label", {},
      el("input", {
        type: "radio", name: "seat", value: seat.seat, required: true, disabled: !seat.free,
        checked: seat === chosen, change: () => (pickedSeat = seat.seat),
      }),
      el("strong", {}, `Seat ${seat.seat}`),
      el("small", {}, seatNote(seat, phase))));
  });
}

const menuButtons = () => [...byId("menu").querySelectorAll("button")];

function settle() {
  clearTimeout(settling);
  for (const button of menuButtons()) button.disabled = true;
  settling = setTimeout(() => {
    for (const button of menuButtons()) button.disabled = false;
    // Never on the challenge, which a stray Enter would make.
    if (byKeyboard && document.activeElement === document.body) {
      menuButtons().find((button) => !button.matches(".urgent"))?.focus();
    }
  }, SETTLING_MS);
}

function showMenu({ ticket, title, items, back, more, pictured, photos, awaited }, { verdict, prompt }) {
  const hasMainMove = items.length === 1 ? !photos && !(verdict && !awaited) : verdict && !prompt && awaited && !back;
  const tap = (choice) => () => {
    settle();
    send("/api/tap", { ticket, ...choice });
  };
  fill(byId("question"), title, () => title && el("h2", {}, title));
  const changed = fill(byId("menu"), ticket, () => [
    pictured && el("img", { class: "close-up", src: `/api/question.jpg?${ticket}`, alt: "The piece in question" }),
    items.length > 0 && el("div", { class: "choices settling" }, items.map(({ label, hint, urgent }, item) =>
      el("button", { class: classes({ urgent, primary: hasMainMove && item === 0 && !urgent }), click: tap({ item }) },
        label, hint && hint !== label && el("small", {}, hint)))),
    back ? el("button", { class: "plain", click: tap({ go: "back" }) }, "← Go back")
      : more && el("button", { class: "plain", click: tap({ go: "more" }) }, "Table menu"),
  ]);
  if (changed) settle();
}

const reconnect = listen((board, you) => {
  byId("join").hidden = !!you;
  byId("seated").hidden = !you;
  if (!you) return showFreeSeats(board);
  pickedSeat = undefined;
  showTable(board, you);
  showHand(board, you);
  showMenu(you, board);
  showPhotoButtons(board, you);
  // A question about one piece is answered with a tap, so its answers come before a new photo.
  const [first, second] = (you.pictured ? ["menu", "photos"] : ["photos", "menu"]).map(byId);
  if (first.nextElementSibling !== second) first.after(second);
  // A question is about the picture, so that comes before the answers.
  const before = byId(board.seen && !you.pictured ? "photos" : "moves");
  if (byId("proof").nextElementSibling !== before) before.before(byId("proof"));
  const acting = board.phase === "claiming" && you.awaited;
  const state = acting && (board.overdue ? "overdue" : "acting");
  if (state && state !== wasActing && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  wasActing = state;
});

addEventListener("keydown", () => (byKeyboard = true));
addEventListener("pointerdown", () => (byKeyboard = false));

byId("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { player, seat } = event.target.elements;
  if (!seat.value) return toast("Every seat is taken.");
  const button = event.target.querySelector("button");
  button.disabled = true;
  // The socket learns whose it is from the cookie that it opens with.
  if (await send("/api/join", { name: player.value, seat: Number(seat.value) })) reconnect();
  setTimeout(() => (button.disabled = false), SETTLING_MS);
});
