// A reveal: its pictures, corrections by touch, and the buttons that send a player's photo.
import { byId, classes, el, fill, toast } from "./dom.js";
import { request, send } from "./link.js";
import { askForFace, proofOf } from "./pieces.js";

/** The handlers that let a player correct a picture, as it is shown at this stamp. */
function corrections(shown, faces, stamp) {
  const ask = (was, fields) =>
    askForFace(byId("correcting"), faces, was, (face) => send("/api/reveal/correct", { ...fields, face, stamp }));
  return {
    correct: (index) => ask(shown.faces[index], { index }),
    add: ([x, y]) => ask(undefined, { x, y }),
  };
}

/** The verdict's picture, the one that a question is about, or after a change, both. */
export function showProof({ verdict, seen, stamp }, you) {
  const faces = you?.faces;
  const changed = fill(byId("proof"), [verdict, seen, faces && stamp], () => {
    const shown = seen ?? verdict;
    if (!shown) return [];
    if (verdict && seen && !faces) {
      return [el("h2", {}, "Now"), proofOf(seen, { whole: true }), el("h2", {}, "At the verdict"), proofOf(verdict, { whole: true })];
    }
    const hint = shown.picture ? "Tap a piece to correct it, or a spot to add one." : "Tap a piece to correct it.";
    return [
      proofOf(shown, { ...(faces && corrections(shown, faces, stamp)), whole: !!seen }),
      faces && el("p", { class: "quiet legend" }, hint),
    ];
  });
  // Its answer would be about a picture that has gone.
  if (changed) byId("correcting")?.close();
}

async function sendPhoto(seat, input) {
  const [file] = input.files;
  if (!file) return;
  toast("Reading the photo…");
  try {
    await request(`/api/reveal/photo?seat=${seat ?? ""}`, file);
    byId("toast").hidden = true;
  } catch (error) {
    toast(error.message);
  }
  input.value = "";
}

/** These are never redrawn during a reveal: a phone that is in its camera would lose the photo. */
export function showPhotoButtons({ seats, kind }, { photos = [] }) {
  const button = ({ seat }) => el("label", { class: classes({ whole: !seat }) },
    el("input", { type: "file", accept: "image/*", capture: "environment", change: ({ target }) => sendPhoto(seat, target) }),
    el("strong", {}, seat ? el("bdi", {}, seats[seat - 1].name) : `Photograph the ${kind}`),
    el("small"));
  fill(byId("photos"), photos.map(({ seat, count }) => [seat, count]), () => {
    const [whole, ...hands] = photos;
    return [
      whole && el("div", { class: "choices" }, button(whole)),
      hands.length > 0 && [el("p", { class: "quiet legend" }, "Or each hand, close up:"), el("div", { class: "choices" }, hands.map(button))],
    ];
  });
  byId("photos").querySelectorAll("small").forEach((note, at) => {
    const { seat, count, taken } = photos[at];
    note.textContent = taken ? "✓ tap to retake" : seat ? `holds ${count}` : `all ${count}, from above`;
  });
}
