// The parts of the table that several pages show: the seats, what is going on, and one's hand.
import { byId, classes, el, fill } from "./dom.js";
import { send } from "./link.js";
import { piece } from "./pieces.js";
import { showProof } from "./reveal.js";

const line = (look, ...words) => el("p", { class: look }, words);
export const nameOf = (board, seat) => el("bdi", {}, board.seats[seat - 1].name);

export const verdictHeading = (word) => el("h1", { class: `verdict ${word}` }, word);

function seatCard(board, you, { seat, name, control, playing, count, counter, wins, away }) {
  const notes = [seat === you?.seat ? `you, seat ${seat}` : control ? `seat ${seat}` : "empty"];
  if (wins) notes.push(`★${wins}`);
  const acting = playing && seat === (board.winner ?? board.acting);
  const idle = board.phase !== "lobby" && !count;
  const figure = playing ? (count ? counter : away ? "away" : "out") : "";
  return el("li", { class: classes({ acting, idle }), "aria-current": acting && "true" },
    el("bdi", {}, name),
    figure && el("b", { class: classes({ wordy: figure.length > 2 }) }, figure),
    el("small", {}, notes.join(" · ")));
}

export function statusOf(board, you) {
  const { phase, standing, verdict, acting } = board;
  if (phase === "lobby") {
    const count = board.seats.filter((seat) => seat.control).length;
    return [el("h1", {}, count < 2 ? "Waiting for players" : "Ready to play"),
      line("quiet", count ? `${count} at the table. Anyone seated can start a game.` : "Nobody is seated yet.")];
  }
  const yours = you?.awaited;
  const heading = line("quiet", [board.game, `deal ${board.deal}`, ...board.rules].join(" · "));
  const winning = board.winner && [nameOf(board, board.winner), " wins!"];
  if (winning && !verdict) return [heading, el("h1", {}, winning)];
  if (board.paused) return [heading, el("h1", {}, "Paused")];
  if (phase === "dealing" && board.spoken) {
    return [heading, el("h1", {}, "Claim aloud"), line("", you?.briefing ?? "The table waits for a call.")];
  }
  if (phase === "dealing") {
    return [heading, el("h1", {}, yours ? "Your deal" : [nameOf(board, acting), " deals"]), line("", you?.briefing)];
  }
  const claim = standing && [nameOf(board, board.backer ?? standing.seat), board.backer ? " called " : " claimed ", standing.claim];
  if (phase === "revealing") {
    return [line("quiet", ...claim), el("h1", {}, board.countdown ? `${board.call} ${board.countdown}` : "Show"),
      line("next", nameOf(board, acting), " calls"), line("", board.prompt !== you?.title && board.prompt)];
  }
  if (verdict) {
    const next = winning || (yours ? ["Your deal"] : [nameOf(board, acting), " deals next"]);
    return [line("quiet", ...claim), verdictHeading(String(verdict.holds)), line("", verdict.reason),
      verdict.taught && line("quiet", verdict.taught), line("quiet", verdict.odds), line("", el("strong", {}, verdict.cost)), line("next", ...(board.prompt ? [board.prompt !== you?.title && board.prompt] : next))];
  }
  return [standing ? line("quiet", "To beat, from ", nameOf(board, standing.seat)) : heading,
    el("h1", {}, standing ? standing.claim : "No claim yet"),
    line("next", ...(yours ? ["Your turn"] : [nameOf(board, acting), "'s turn"]), board.overdue ? ": time's up" : "")];
}

export function showTable(board, you) {
  const seated = board.seats.filter((seat) => seat.control || seat.playing);
  const { notice, stamp, host, ...settled } = board;
  fill(byId("seats"), [settled, you?.seat], () => seated.map((seat) => seatCard(board, you, seat)));
  fill(byId("status"), [settled, you?.awaited, you?.briefing, you?.title === board.prompt], () => statusOf(board, you));
  showProof(board, you);
  fill(byId("moves"), [board.moves, seated], () =>
    (board.moves ?? []).map(({ seat, words }) => el("li", {}, nameOf(board, seat), el("span", {}, words))).reverse());
  document.querySelector("main").dataset.phase = board.phase;
  document.querySelector("main").dataset.stamp = stamp;
}

export function showHand({ stamp, verdict }, { hand, keeping }) {
  const faces = verdict ? [] : hand ?? [];
  fill(byId("hand"), [faces, keeping, keeping && stamp], () => {
    if (!keeping) {
      const rank = (face) => "123456789TJQKA".indexOf(face[0]);
      return [...faces].sort((a, b) => rank(a) - rank(b)).map((face) => piece(face));
    }
    const dice = faces.map((face, place) => {
      const kept = keeping.includes(place);
      return piece(face, {}, { "aria-pressed": String(kept), click: () => send("/api/keep", { stamp, place, kept: !kept }) });
    });
    return [dice, el("p", {}, "If you roll, the ringed dice stay. Tap one to change that.")];
  });
}
