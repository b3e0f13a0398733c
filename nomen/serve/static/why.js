// The panel that says why a name got its tag. Users' text is only ever appended as text.

const METHODS = {
  gazetteer: "List",
  grammar: "Rule",
  dca: "Another mention",
  revision: "Revision",
  neural: "Neural model",
  manual: "Already tagged",
};

export function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export function explanationNodes({ entity, support, decided_by, agreeing, beaten }, typeName) {
  const tag = [decided_by.tag, entity.role && `as ${entity.role}`, entity.label && `(${entity.label})`];
  const summary = [typeName, tag.filter(Boolean).join(" "), `support ${support}`].filter(Boolean).join(" · ");
  return [
    element("h2", "", element("mark", entity.type, entity.text)),
    element("p", "faint", summary),
    ...group("Decided by", [decided_by], false),
    ...group("Also for it", agreeing, false),
    ...group("It beat", beaten, true),
  ];
}

function group(heading, proposals, areRivals) {
  if (!proposals.length) return [];
  return [element("h3", "", heading), element("ul", "", ...proposals.map((each) => item(each, areRivals)))];
}

function item({ text, tag, strength, method, rule, file, line, learned_from }, isRival) {
  const badge = element("span", "strength", String(strength));
  badge.title = "Strength: how often such evidence is right, in percent";
  return element(
    "li",
    "",
    badge,
    isRival && element("p", "", `“${text}” as ${tag}`),
    element("p", isRival ? "faint" : "", `${METHODS[method] ?? method} `, element("code", "", rule)),
    learned_from && element("p", "faint", `Learned from “${learned_from.text}”, by ${learned_from.rule}`),
    file && element("p", "faint", line ? `${file}:${line}` : file),
  );
}
