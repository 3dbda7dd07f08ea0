import { followDeal } from "./aim.js";
import { byId, el, fill, toast } from "./dom.js";
import { listen, request, send } from "./link.js";
import { statusOf } from "./table.js";

const SETTLING_MS = 600;
const CATCHING_UP_MS = 100;
const CONTROLS = { buttons: "on the buttons", phone: "on a phone", bot: "a bot" };
let latest;

/**
 * Asks, and then sends. Bots play on while the question is up, so the answer holds for the table
 * as it is by then, provided that what the question was `about` has not changed.
 */
function sendIfConfirmed(question, about, path, body) {
  const asked = latest;
  if (!confirm(question)) return;
  setTimeout(() => {
    const unchanged = JSON.stringify(about(asked)) === JSON.stringify(about(latest));
    send(path, { ...body, stamp: (unchanged ? latest : asked).stamp });
  }, CATCHING_UP_MS);
}

function moveButtons({ stamp, host, verdict }) {
  const moves = [
    ["undo", "Undo"],
    ["overrule", "Overrule", `Make the verdict ${verdict?.holds ? "false" : "true"}?`, (board) => board.verdict],
    ["void", "Void deal", "Deal this one again?", (board) => [board.number, board.deal]],
    ["end", "End game", "End this game for everyone?", (board) => board.number],
  ];
  return moves.map(([move, label, question, about]) => {
    const click = () =>
      question ? sendIfConfirmed(question, about, "/api/host/move", { move }) : send("/api/host/move", { move, stamp });
    const button = el("button", { disabled: true, click }, label, move === "undo" && host.undoes && el("small", {}, host.undoes));
    // Or a double tap on Undo would take back two steps.
    if (host.moves.includes(move)) setTimeout(() => (button.disabled = false), SETTLING_MS);
    return button;
  });
}

function seatRow({ seat, name, control, playing }, host) {
  const holder = (board) => [board.seats[seat - 1].name, board.seats[seat - 1].control];
  const change = (bot) => () =>
    playing ? sendIfConfirmed(`Seat ${seat} is in the game. Change it?`, holder, "/api/host/seat", { seat, bot })
      : send("/api/host/seat", { seat, bot, stamp: latest.stamp });
  return el("li", {},
    el("span", {}, `${seat}. `, control ? [el("bdi", {}, name), `, ${CONTROLS[control]}`] : "free"),
    el("button", { disabled: !host.free.includes(seat), click: change(false), "aria-label": `Free seat ${seat}` }, "Free"),
    el("button", { disabled: !host.bot.includes(seat), click: change(true), "aria-label": `Bot in seat ${seat}` }, "Bot"));
}

async function saveRules(form, replace = false) {
  const { preset, ...rules } = Object.fromEntries(new FormData(form));
  try {
    await request("/api/host/rules", { game: form.dataset.game, rules, preset, replace });
    toast(preset.trim() ? "Saved under Presets." : "Saved for the next game.");
  } catch (error) {
    if (!error.cause?.replaceable) toast(error.message);
    else if (confirm(`${error.message} Replace it?`)) await saveRules(form, true);
  }
}

byId("lock").addEventListener("click", () => send("/api/host/lock").then(() => location.reload()));
for (const form of document.querySelectorAll("[data-game]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    saveRules(form);
  });
}

listen((board) => {
  latest = board;
  fill(byId("status"), board, () => statusOf(board, null));
  fill(byId("moves"), board.stamp, () => moveButtons(board));
  fill(byId("roster"), [board.seats, board.host], () => board.seats.map((seat) => seatRow(seat, board.host)));
  followDeal(board);
});
