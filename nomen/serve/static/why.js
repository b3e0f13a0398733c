// What the panel says of a name. The sentences are the explanation's own, as `nomen explain` prints them.

import { element } from "./dom.js";

const CUES_SHOWN = 3;
const METHODS = {
  gazetteer: "List",
  grammar: "Rule",
  dca: "Another mention",
  revision: "Rule",
  neural: "Network",
  manual: "Set by hand",
};

export function explanationNodes(explanation, rules) {
  const { entity, support, decided_by, agreeing, beaten, cues_in_words: cues, mentions } = explanation;
  const tag = [decided_by.tag, entity.role && `as ${entity.role}`, entity.label && `(${entity.label})`];
  const sure = decided_by.method !== "manual" && `${support}% sure`;
  const source = (proposal) => sourceOf(proposal, rules);
  return [
    element("p", "sentence", ...withTriggers(explanation.sentence, explanation.marks)),
    mentions.sentence && element("p", "", mentions.sentence),
    element("p", "faint", [tag.filter(Boolean).join(" "), sure, ...linked(entity)].filter(Boolean).join(" · ")),
    ...group("Decided by", sure ? [[source(decided_by)]] : []),
    ...group("Also for it", agreeing.map((each) => [clause(each.reason), source(each)])),
    ...group("What speaks for it", weighed(cues.filter((cue) => cue.weight > 0))),
    ...group("What speaks against it", weighed(cues.filter((cue) => cue.weight < 0).reverse())),
    ...group("It beat", readings(beaten).map((same) => [loser(same[0]), ...same.map(source)])),
  ].filter(Boolean);
}

// What --link has added.
function linked({ referent, text, value, unit, id }) {
  return [referent !== text && referent, value !== null && `${value} ${unit}`.trim(), id];
}

// The sentence quotes the words that are marked in the text, so they look the same in both.
function withTriggers(sentence, marks) {
  const quotes = new Set(marks.map((mark) => mark.text.trim().split(/\s+/).join(" ")));
  const parts = sentence.split(/(?<=“)(.*?)(?=”)/);
  const isMarked = (part) => part.split(" … ").every((each) => quotes.has(each));
  return parts.map((part, place) => (place % 2 && isMarked(part) ? element("span", "trigger", part) : part));
}

function group(heading, items) {
  if (!items.length) return [];
  return [element("h3", "", heading), element("ul", "", ...items.map((nodes) => element("li", "", ...nodes)))];
}

const clause = (text) => element("p", "clause", text);

function weighed(cues) {
  return cues.slice(0, CUES_SHOWN).map(({ text, weight }) => {
    const signed = `${weight > 0 ? "+" : "−"}${Math.abs(weight).toFixed(1)}`;
    return [badge(signed, "Its weight in the decision"), clause(text)];
  });
}

function badge(text, title) {
  return Object.assign(element("span", "strength", text), { title });
}

// Those that read the same words in the same way lost for the same reason, so the strongest stands for all.
function readings(beaten) {
  return [...Map.groupBy(beaten, ({ start, end, tag }) => `${start} ${end} ${tag}`).values()];
}

function loser({ text, kind, reason, why_lost }) {
  return element("p", "", element("b", "", `“${text}”`), ` as ${kind}, though ${reason}. ${why_lost}`);
}

function sourceOf({ strength, method, rule, file, line, learned_from }, rules) {
  const strong = badge(String(strength), "Strength: how often such evidence is right, in percent");
  const named = [strong, `${METHODS[method] ?? method} `, element("code", "", rule)];
  const place = file && element("p", "", line ? `${file}:${line}` : file);
  if (["grammar", "revision"].includes(method) && Object.hasOwn(rules, rule)) {
    return element("details", "source", element("summary", "", ...named), place, ...ruleNodes(rules[rule]));
  }
  const teacher = learned_from && [element("p", "", `Learned from “${learned_from.text}”, by:`), sourceOf(learned_from, rules)];
  return element("div", "source", element("p", "", ...named), place, ...(teacher || []));
}

function ruleNodes({ text, examples, counterexamples, definitions }) {
  const used = Object.values(definitions).join("\n");
  return [
    ...sentences("It finds", examples),
    ...sentences("It leaves alone", counterexamples),
    element("h4", "", "The rule"),
    element("pre", "", text),
    used && element("details", "", element("summary", "", "The definitions that it uses"), element("pre", "", used)),
  ];
}

// An example has [ ] around what the rule tags.
function sentences(heading, examples) {
  const nodes = (example) => example.split(/\[(.*?)\]/).map((part, place) => (place % 2 ? element("b", "", part) : part));
  const lines = examples.map((example) => element("p", "example", ...nodes(example)));
  return lines.length ? [element("h4", "", heading), ...lines] : [];
}
