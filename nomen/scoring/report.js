// The filters live in the address, after the #, so Back, Forward, Reload and a bookmark all show what they name.

const [form, places, disagreements, mentions, none] = ["filters", "places", "disagreements", "mentions", "none"].map(
  (id) => document.getElementById(id),
);
const fields = form.elements;
const boxes = [...form.querySelectorAll("[type=checkbox]")];
const articles = [...document.querySelectorAll("#list article")];
const strings = new Map([...document.querySelectorAll("template")].map((each) => [each.dataset.string, each]));
const EXACT = ["gold", "predicted", "stage", "rule"];
const NAMED = ["label", ...EXACT, "text"];

function show() {
  const asked = new URLSearchParams(location.hash.slice(1));
  for (const name of NAMED) fields[name].value = asked.get(name) ?? "";
  for (const box of boxes) box.checked = !asked.getAll("without").includes(box.value);
  const ofString = strings.get(asked.get("string"));
  mentions.replaceChildren(ofString?.content.cloneNode(true) ?? "");
  disagreements.hidden = Boolean(ofString);
  filter();
}

function filter() {
  const outcomes = boxes.filter((box) => box.checked).map((box) => box.value);
  const chosen = EXACT.map((name) => [name, fields[name].value]).filter(([, value]) => value);
  const [label, text] = [fields.label.value, fields.text.value.toLowerCase()];
  let shown = 0;
  for (const article of articles) {
    const data = article.dataset;
    const fits =
      outcomes.includes(data.outcome) &&
      chosen.every(([name, value]) => data[name] === value) &&
      (!label || data.gold === label || data.predicted === label) &&
      (!text || article.lastChild.textContent.toLowerCase().includes(text));
    article.hidden = !fits;
    shown += fits;
  }
  fields.count.value = `${shown.toLocaleString("en")} of ${articles.length.toLocaleString("en")}`;
  none.hidden = shown > 0;
}

// Changes in the form are one step in the history, however many keys they take.
function remember(filters) {
  history[history.state?.byForm ? "replaceState" : "pushState"]({ byForm: true }, "", `#${filters || "all"}`);
}

function goToPlaces() {
  places.focus({ preventScroll: true });
  places.scrollIntoView();
}

form.addEventListener("input", () => {
  const named = NAMED.map((name) => [name, fields[name].value]).filter(([, value]) => value);
  const without = boxes.filter((box) => !box.checked).map((box) => ["without", box.value]);
  filter();
  remember(String(new URLSearchParams([...named, ...without])));
});
form.addEventListener("reset", (event) => {
  event.preventDefault();
  remember("");
  show();
});
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.hash);
  show();
  goToPlaces();
});
for (const type of ["popstate", "pageshow"]) addEventListener(type, show);
show();
if (location.hash) goToPlaces();

// A heading sorts by its column, then the other way, and then not at all. Figures begin with the greatest.
for (const table of document.querySelectorAll("table")) {
  const [headings, body] = [[...table.tHead.rows[0].cells], table.tBodies[0]];
  const rows = [...body.rows];
  for (const heading of headings) {
    const isFigure = heading.classList.contains("n");
    const orders = isFigure ? ["descending", "ascending"] : ["ascending", "descending"];
    const compare = isFigure ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;
    heading.addEventListener("click", () => {
      const order = orders[orders.indexOf(heading.ariaSort) + 1] ?? null;
      for (const each of headings) each.ariaSort = each === heading ? order : null;
      const sign = { ascending: 1, descending: -1 }[order] ?? 0;
      const keyed = rows.map((row) => [row.cells[heading.cellIndex].textContent, row]);
      body.replaceChildren();
      for (const [, row] of keyed.sort(([a], [b]) => sign * compare(a, b))) body.append(row);
      table.parentElement.scrollTop = 0;
    });
  }
}
