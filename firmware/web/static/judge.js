// Judge a photo. The table reads it once; each claim or correction is then ruled on that reading.
import { byId, el, fill } from "./dom.js";
import { request } from "./link.js";
import { askForFace, proofOf } from "./pieces.js";
import { verdictHeading } from "./table.js";

const form = byId("judging"), fields = form.elements, dialog = byId("correcting");
const mostBytes = Number(form.dataset.mostBytes);
let ladder, photo, corrections = [], work = Promise.resolve();

const ownHand = () => !!fields.game.selectedOptions[0].dataset.ownHand;
const ofDice = () => fields.game.selectedOptions[0].dataset.kind === "dice";
const rules = () => [...form.querySelectorAll("fieldset:enabled [data-rule]")];
const query = (...names) =>
  new URLSearchParams([...names.map((name) => fields[name]), ...rules()].map(({ name, value }) => [name, value]));
const options = (select, labels) => select.replaceChildren(...labels.map((label) => el("option", {}, label)));

function say(words) {
  fill(byId("status"), words, () => el("p", { class: "next" }, words));
  fill(byId("proof"), null, () => []);
}

/** Steps run one after another, so an old answer never lands on top of a newer one. */
function queue(...steps) {
  for (const step of steps) work = work.then(step);
  work = work.catch((error) => say(error.message));
}

async function loadLadder() {
  byId("pooled").hidden = ownHand();
  byId("own-hand").hidden = !ownHand();
  byId("signs").hidden = !ofDice();
  for (const set of form.querySelectorAll("[data-game]")) set.hidden = set.disabled = set.dataset.game !== fields.game.value;
  const picked = [fields.category.value, fields.claim.value];
  ladder = await request(`/api/ladder?${query("game")}`);
  options(fields.category, ladder.categories.map(([label]) => label));
  const [, claims] = ladder.categories.find(([label]) => label === picked[0]) ?? [];
  if (claims?.includes(picked[1])) fields.category.value = picked[0];
  listClaims();
  if (claims?.includes(picked[1])) fields.claim.value = picked[1];
}

const listClaims = () => options(fields.claim, ladder.categories[fields.category.selectedIndex][1]);

async function upload() {
  const [file] = fields.photo.files;
  photo = undefined;
  corrections = [];
  if (!file) return;
  if (file.size > mostBytes) throw new Error(`That photo is over the limit of ${mostBytes / 1e6} MB.`);
  say("Reading the photo…");
  const settings = query("game", ownHand() ? "side" : "expect", ...(ofDice() ? ["sign"] : []));
  ({ photo } = await request(`/api/photos?${settings}`, file));
}

function amend(change) {
  if (change) corrections.push(change);
  else corrections.pop();
  queue(rule);
}

const offerFaces = (index, was) => askForFace(dialog, ladder.faces, was, (face) => amend({ index, face }));

async function rule() {
  if (!photo) return say("Choose a picture of the cards or dice.");
  const claim = fields.typed.value.trim() || fields.claim.value;
  const ruling = await request(`/api/photos/${photo}/verdict`, { claim, corrections });
  const correct = (index) => offerFaces(index, ruling.faces[index]);
  fill(byId("status"), ruling, () => [
    el("p", { class: "quiet" }, ruling.claim),
    verdictHeading(ruling.verdict),
    el("p", {}, ruling.reason),
    ruling.taught && el("p", { class: "quiet" }, ruling.taught),
    el("p", { class: "quiet" }, ruling.odds || ruling.answers),
    ruling.asking !== null && el("button", { class: "primary", click: () => correct(ruling.asking) }, "Name that piece"),
  ]);
  const doubtful = ruling.asking === null ? ruling.doubtful : [ruling.asking];
  fill(byId("proof"), [ruling, corrections], () => [
    proofOf({ ...ruling, doubtful }, { correct, whole: true }),
    el("div", { class: "row spread" },
      el("p", { class: "quiet" }, "Tap a piece to correct it."),
      el("div", { class: "row" },
        corrections.length > 0 && el("button", { click: () => amend() }, "Undo"),
        el("button", { click: () => offerFaces(null) }, "Add one"))),
  ]);
  byId("status").scrollIntoView({ block: "nearest" });
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", ({ target: { name, dataset } }) => {
  if (name === "category") listClaims();
  if (["game", "category", "claim"].includes(name)) fields.typed.value = "";
  const relist = name === "game" || "rule" in dataset, reread = relist || ["photo", "expect", "side", "sign"].includes(name);
  queue(relist && loadLadder, reread && upload, rule);
});
queue(loadLadder, upload, rule);
