// Cards and dice, drawn or outlined on their photograph.
import { classes, el, svg } from "./dom.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const AS_TEXT = "\ufe0e"; // Or phones draw a suit as an emoji.

export function faceName(face) {
  if (face[1] in SUITS) return `${RANKS[face[0]] ?? face[0]} of ${SUITS[face[1]][1]}`;
  return { JK: "joker", "?": "unknown" }[face] ?? face;
}

/** A button if `properties` has a click handler. */
export function piece(face, flags = {}, properties = {}) {
  let print = face === "JK" ? "★" : face;
  if (face[1] in SUITS) print = `${face[0].replace("T", "10")}\n${SUITS[face[1]][0]}${AS_TEXT}`;
  if (face in PIPS) {
    print = Array.from({ length: 9 }, (_, at) => el("i", { class: classes({ pip: PIPS[face].includes(at) }) }));
  }
  const look = classes({ piece: true, die: face in PIPS, red: /^.[DH]$/.test(face), ...flags });
  const role = !properties.click && "img";
  return el(role ? "span" : "button", { class: look, role, "aria-label": faceName(face), ...properties }, print);
}

const largest = (frames) => Math.max(1, ...frames.map(([, , x, y, u, v]) => Math.hypot(u - x, v - y)));

/** A frame with room for its own stroke, which must not cover the print. */
function widened(frame) {
  const middle = [(frame[0] + frame[4]) / 2, (frame[1] + frame[5]) / 2];
  return frame.map((value, at) => middle[at % 2] + (value - middle[at % 2]) * 1.22);
}

/** The part of the picture that has the pieces in it, with room for the rest of each card. */
function framing({ size: [width, height], outlines }) {
  const frames = outlines.flat();
  if (!frames.length) return [0, 0, width, height];
  const margin = 2.5 * largest(frames);
  const [[left, right], [top, bottom]] = [width, height].map((limit, axis) => {
    const along = frames.flatMap((frame) => frame.filter((_, at) => at % 2 === axis));
    return [Math.max(0, Math.min(...along) - margin), Math.min(limit, Math.max(...along) + margin)];
  });
  return [left, top, right - left, bottom - top];
}

let masks = 0;

/** Where a click fell, in the picture's own pixels. */
function spotOf({ clientX, clientY, currentTarget }) {
  const toPicture = (currentTarget.ownerSVGElement ?? currentTarget).getScreenCTM().inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
  return [Math.round(x), Math.round(y)];
}

const middleOf = (frame) => [Math.round((frame[0] + frame[4]) / 2), Math.round((frame[1] + frame[5]) / 2)];

function photograph(verdict, { correct, add, whole }) {
  const { picture, outlines, proof, aside = [], doubtful = [], size: [width, height] } = verdict;
  const shapes = (indexes, properties) =>
    indexes.flatMap((index) => outlines[index].map((frame) => svg("polygon", { points: widened(frame), ...properties(index) })));
  const id = `proof-${(masks += 1)}`;
  const everything = [...outlines.keys()];
  const viewBox = whole ? [0, 0, width, height] : framing({ ...verdict, outlines: [...outlines, ...aside] });
  const em = Math.max(largest(outlines.flat()), viewBox[2] / 60);
  const label = proof.length ? "The table, with the proof outlined" : "The table, with what was seen outlined";
  return svg("svg", { class: "photo", viewBox, "font-size": em, role: "img", "aria-label": label },
    svg("image", { href: picture, width, height, preserveAspectRatio: "none", click: add && ((event) => add(spotOf(event))) }),
    svg("mask", { id }, svg("rect", { width, height }), shapes(proof, () => ({}))),
    proof.length > 0 && svg("rect", { class: "shade", width, height, mask: `url(#${id})` }),
    aside.flat().map((frame) => svg("polygon", { class: "set-aside", points: widened(frame), click: add && (() => add(middleOf(frame))) })),
    shapes(proof, () => ({ class: "edge" })),
    shapes(proof, () => ({ class: "proves" })),
    (correct || !proof.length) && shapes(everything, (index) => ({
      class: classes({ seen: true, counted: !proof.length, doubtful: doubtful.includes(index) }),
      click: correct && (() => correct(index)),
    })),
  );
}

/**
 * A verdict's picture, and its pieces with the proof first. `correct(index)` makes the pieces
 * tappable, and `add([x, y])` the rest of the picture. With `whole`, none of it is cropped away.
 */
export function proofOf(verdict, options = {}) {
  const { correct } = options;
  const { faces, proof, doubtful = [] } = verdict;
  const order = [...proof, ...[...faces.keys()].filter((index) => !proof.includes(index))];
  const pieces = order.map((index) => {
    const proves = proof.includes(index);
    const flags = { proves, aside: proof.length && !proves, doubtful: doubtful.includes(index) };
    return piece(faces[index], flags, correct ? { click: () => correct(index) } : {});
  });
  return [
    verdict.picture && photograph(verdict, options),
    pieces.length > 0 && el("div", { class: "pieces" }, pieces),
    verdict.picture && verdict.aside?.length > 0 && el("p", { class: "quiet legend" }, "Dotted: set aside, as no part of this deal."),
  ];
}

/** Asks in a dialog what a piece that was read as `was` is, or with none, what was missed. */
export function askForFace(dialog, faces, was, answer) {
  const choose = (face) => () => {
    dialog.close();
    answer(face);
  };
  dialog.replaceChildren(el("div", { class: "stack" },
    el("h2", {}, was ? `I read: ${faceName(was)}. What is it?` : "What did I miss?"),
    el("div", { class: "pieces faces" }, faces.map((face) => piece(face, { proves: face === was }, { click: choose(face) }))),
    el("div", { class: "row" },
      was && el("button", { click: choose(null) }, "Not there"),
      el("button", { class: "plain", click: () => dialog.close() }, "Cancel"))));
  dialog.showModal();
}
