// Builds elements from text alone, so nothing that a player types can become markup.

export const byId = (id) => document.getElementById(id);

function filled(node, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

export const el = (tag, properties = {}, ...children) =>
  filled(document.createElement(tag), properties, children);

export const svg = (tag, properties = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);

export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

const drawnFrom = new WeakMap();

/** Redraws only when `data` has changed, so that focus and screen readers are left in peace. */
export function fill(target, data, draw) {
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(target) === key) return false;
  drawnFrom.set(target, key);
  const controls = () => [...target.querySelectorAll("button, input")];
  const focused = controls().indexOf(document.activeElement);
  target.replaceChildren(...[draw()].flat(2).filter(Boolean));
  controls()[focused]?.focus({ preventScroll: true });
  return true;
}

let toastTimer;

export function toast(words) {
  Object.assign(byId("toast"), { textContent: words, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), Math.max(4000, 80 * words.length));
}
