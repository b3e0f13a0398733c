// The tagged text and its legend. The names are one tab stop, and the arrow keys move among them.

import { element, explanationNodes } from "./why.js";

const documents = document.querySelector("#documents");
const why = document.querySelector("#why");
const legend = new Map([...document.querySelectorAll(".legend button")].map((button) => [button.value, button]));
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity };

let explanations = new Map();
let visible = [];

// Returns the number of tags.
export function show(tagged) {
  explanations = new Map();
  documents.replaceChildren();
  for (const each of tagged) {
    const text = element("div", "text");
    text.lang = each.lang;
    text.innerHTML = each.html; // escaped by the server
    for (const mark of text.querySelectorAll("mark")) explanations.set(mark, each.explanations[mark.dataset.index]);
    documents.append(element("article", "", tagged.length > 1 && element("h2", "", each.id), text));
  }
  const types = [...explanations.values()].map(({ entity }) => entity.type);
  for (const [type, button] of legend) button.querySelector("b").textContent = types.filter((t) => t === type).length;
  filter();
  return types.length;
}

function filter() {
  visible = [];
  for (const [mark, { entity }] of explanations) {
    const isOff = legend.get(entity.type)?.ariaPressed === "false";
    mark.classList.toggle("off", isOff);
    mark.role = isOff ? null : "button";
    if (!isOff) visible.push(mark);
  }
  moveTabStop(visible[0]);
  why.replaceChildren(document.querySelector("#hint").content.cloneNode(true));
}

function moveTabStop(mark) {
  const old = documents.querySelector("[tabindex]");
  old?.removeAttribute("aria-current");
  if (mark) mark.tabIndex = 0;
  if (old !== mark) old?.removeAttribute("tabindex");
}

function select(mark) {
  if (!mark || mark.ariaCurrent) return;
  moveTabStop(mark);
  mark.ariaCurrent = "true";
  mark.focus();
  const explanation = explanations.get(mark);
  const typeName = legend.get(explanation.entity.type)?.querySelector("span").textContent;
  why.replaceChildren(...explanationNodes(explanation, typeName));
  // On a narrow screen the panel may have grown over the name.
  mark.scrollIntoView({ block: "nearest" });
}

for (const type of ["click", "focusin"]) {
  documents.addEventListener(type, (event) => select(event.target.closest("mark")));
}

documents.addEventListener("keydown", (event) => {
  if (!(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const place = visible.indexOf(event.target) + STEPS[event.key];
  select(visible[Math.max(0, Math.min(place, visible.length - 1))]);
});

for (const button of legend.values()) {
  button.addEventListener("click", () => {
    button.ariaPressed = String(button.ariaPressed === "false");
    filter();
  });
}
