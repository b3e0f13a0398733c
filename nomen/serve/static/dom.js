// Small helpers. Users' text is only ever appended as text.

export const byId = (id) => document.getElementById(id);

export function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export function coloured(type, ...children) {
  const mark = element("mark", "", ...children);
  if (type.hue !== null) mark.style.cssText = `--hue: ${type.hue}; --tint: 75%`;
  return mark;
}

export const figure = (number) => number.toLocaleString("en");

export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity };

// Calls `move` with the step that an arrow key, Home or End asks for.
export function onArrows(target, move) {
  target.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    move(STEPS[event.key], event);
  });
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
