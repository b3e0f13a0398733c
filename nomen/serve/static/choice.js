// Shows a result, and keeps the text, the list of names and the panel on the one mention that is chosen.

import { byId, coloured, element, figure, onArrows } from "./dom.js";
import { isByDoubt, listNames, onNameClicked, showChosenName, showNames } from "./names.js";
import { markOf, markTriggers, mentionAt, redress, showText } from "./text.js";
import { explanationNodes } from "./why.js";

const [text, legend, panel, reasons] = ["documents", "legend", "why", "reasons"].map(byId);
const narrow = matchMedia("(width <= 62rem)");
const MARGIN = 30;

let result = null;
let chosen = null;
// The names in the text are one tab stop.
let tabStop = null;
let isReturning = false;

const isVisible = (mention) => !mention.name.type.isHidden;

export function show(next) {
  const hidden = result?.types.filter((type) => type.isHidden).map((type) => type.code) ?? [];
  choose(null);
  result = next;
  for (const type of result.types) type.isHidden = hidden.includes(type.code);
  legend.replaceChildren(...result.types.map(switchFor));
  showText(result.documents);
  showNames(result);
  afterFiltering();
}

// On a narrow screen the box for the text fills most of it.
export function reveal() {
  if (narrow.matches) byId("summary").scrollIntoView();
}

function switchFor(type) {
  const button = element("button", "", coloured(type, `${type.name} `, element("b", "", figure(type.count))));
  Object.assign(button, { value: type.code, title: "Show or hide this type", ariaPressed: String(!type.isHidden) });
  button.addEventListener("click", () => {
    type.isHidden = !type.isHidden;
    button.ariaPressed = String(!type.isHidden);
    redress();
    listNames();
    afterFiltering();
  });
  return button;
}

function afterFiltering() {
  moveTabStop(chosen ?? result.mentions.find(isVisible));
  byId("hidden-too").hidden = !result.types.some((type) => type.isHidden);
}

function moveTabStop(mention) {
  const mark = mention && markOf(mention);
  if (mark) mark.tabIndex = 0;
  if (tabStop !== mark) tabStop?.removeAttribute("tabindex");
  tabStop = mark;
}

function choose(mention) {
  if (chosen) [chosen.name.isChosen, chosen.mark.ariaCurrent] = [false, null];
  chosen = mention;
  document.body.classList.toggle("explaining", Boolean(mention));
  if (mention) {
    moveTabStop(mention);
    [mention.name.isChosen, mention.mark.ariaCurrent] = [true, "true"];
  }
  redress();
  showChosenName();
  if (mention) explain(mention);
  else markTriggers(null, []);
}

function explain(mention) {
  const { name, document, start, end } = mention;
  const explanation = result.explanationOf(mention);
  byId("chosen").replaceChildren(coloured(name.type, document.text.slice(start, end)));
  byId("place").textContent = `${figure(name.mentions.indexOf(mention) + 1)} of ${figure(name.mentions.length)}`;
  byId("steps").hidden = name.mentions.length < 2;
  reasons.replaceChildren(...explanationNodes(explanation, result.rules[document.tagger]));
  reasons.scrollTop = 0;
  bringIntoView(mention.mark);
  markTriggers(document, explanation.marks);
}

// On a narrow screen the panel lies over the foot of the text.
function bringIntoView(mark) {
  const pane = text.getBoundingClientRect();
  const [ceiling, floor] = narrow.matches ? [0, panel.getBoundingClientRect().top] : [pane.top, pane.bottom];
  const { top, bottom } = mark.getBoundingClientRect();
  if (top < ceiling + MARGIN || bottom > floor - MARGIN) {
    (narrow.matches ? window : text).scrollBy(0, top - (ceiling + floor) / 2);
  }
}

function stepThrough({ mentions }, step) {
  choose(mentions.at((mentions.indexOf(chosen) + step) % mentions.length));
}

function close() {
  const hadFocus = panel.contains(document.activeElement);
  choose(null);
  // Focus alone would choose the name again.
  isReturning = true;
  if (hadFocus) tabStop?.focus({ preventScroll: true });
  isReturning = false;
}

function chooseAt({ target }) {
  const mention = mentionAt(target);
  if (mention && mention !== chosen && isVisible(mention)) choose(mention);
}

text.addEventListener("click", chooseAt);
// A press of the mouse gives focus too, and must not move the text before its click.
text.addEventListener("focusin", (event) => !isReturning && event.target.matches(":focus-visible") && chooseAt(event));
text.addEventListener("keydown", (event) => {
  if (![" ", "Enter"].includes(event.key) || !mentionAt(event.target)) return;
  event.preventDefault();
  chooseAt(event);
});
onArrows(text, (step, { target }) => {
  // A click beside the names leaves the focus on the text itself.
  const here = (mentionAt(target) ?? chosen)?.number ?? -1;
  const ahead = result.mentions.filter((each) => isVisible(each) && (each.number - here) * step > 0);
  const next = ahead.at(step === 1 || step === -Infinity ? 0 : -1);
  if (!next) return;
  choose(next);
  next.mark.focus({ preventScroll: true });
});
onNameClicked((name, step) => {
  if (name.isChosen) stepThrough(name, step);
  else choose(name.mentions.find((mention) => !isByDoubt() || mention.support === name.support));
});
byId("previous").addEventListener("click", () => stepThrough(chosen.name, -1));
byId("next").addEventListener("click", () => stepThrough(chosen.name, 1));
byId("close").addEventListener("click", close);
document.addEventListener("keydown", (event) => event.key === "Escape" && chosen && close());

// Where there is no room beside the text, the list is above it and begins folded.
const fold = () => (byId("names").open = !narrow.matches);
narrow.addEventListener("change", fold);
fold();
