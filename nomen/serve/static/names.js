// The list of names beside the text. It is one tab stop, and the arrow keys move in it.

import { byId, coloured, counted, element, figure, onArrows } from "./dom.js";

const [list, order, search, more, total] = ["name-list", "order", "search", "more", "name-count"].map(byId);
const AT_A_TIME = 100;
const DOUBTFUL_BELOW = 70;

let names = [];
let listed = [];
let letters = new Intl.Collator();
let byButton = new Map();

const ORDERS = {
  count: (a, b) => b.mentions.length - a.mentions.length,
  doubt: (a, b) => a.support - b.support,
  alphabet: (a, b) => letters.compare(a.text, b.text),
  text: () => 0,
};

export const isByDoubt = () => order.value === "doubt";

export function showNames(result) {
  names = result.names;
  // A file may give a document's language in any form.
  const known = [...byId("lang").options].map((option) => option.value);
  letters = new Intl.Collator(result.documents.map((each) => each.lang).find((code) => code && known.includes(code)));
  search.value = "";
  listNames();
}

export function listNames() {
  const wanted = search.value.trim().normalize().toLowerCase();
  listed = names.filter((name) => !name.type.isHidden && name.text.toLowerCase().includes(wanted));
  listed.sort(ORDERS[order.value]);
  total.textContent = figure(listed.length);
  byButton = new Map();
  list.replaceChildren();
  list.parentElement.scrollTop = 0;
  extend();
}

function extend() {
  list.append(...listed.slice(byButton.size, byButton.size + AT_A_TIME).map(row));
  more.hidden = byButton.size === listed.length;
  showChosenName();
}

function row(name) {
  const support = element("span", name.support < DOUBTFUL_BELOW ? "support doubtful" : "support", `${name.support}%`);
  const count = element("span", "count", figure(name.mentions.length));
  const button = element("button", "", element("span", "name", coloured(name.type, name.text)), count, support);
  const told = `${name.type.name}, ${counted(name.mentions.length, "mention")}, ${name.support}% sure`;
  button.ariaLabel = button.title = `${name.text}: ${told}`;
  byButton.set(button, name);
  return element("li", "", button);
}

export function showChosenName() {
  let stop = list.querySelector("button");
  for (const [button, name] of byButton) {
    button.ariaCurrent = name.isChosen ? "true" : null;
    if (name.isChosen) stop = button;
  }
  moveTabStop(stop);
}

function moveTabStop(stop) {
  for (const button of byButton.keys()) button.tabIndex = button === stop ? 0 : -1;
}

export function onNameClicked(action) {
  list.addEventListener("click", (event) => {
    const name = byButton.get(event.target.closest("button"));
    if (name) action(name, event.shiftKey ? -1 : 1);
  });
}

function focusOn(place) {
  const buttons = [...byButton.keys()];
  const button = buttons[Math.max(0, Math.min(place, buttons.length - 1))];
  moveTabStop(button);
  button.focus();
}

onArrows(list, (step, event) => {
  const place = [...byButton.keys()].indexOf(event.target) + step;
  if (place === byButton.size) extend();
  focusOn(place);
});
more.addEventListener("click", () => {
  const first = byButton.size;
  extend();
  focusOn(first);
});
order.addEventListener("change", listNames);
search.addEventListener("input", listNames);
