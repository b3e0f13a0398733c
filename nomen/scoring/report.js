const form = document.getElementById("filters");
const fields = form.elements;
const articles = [...document.querySelectorAll("#list article")];

function filter() {
  const outcomes = new Set([...form.querySelectorAll("input:checked")].map((box) => box.value));
  const chosen = ["gold", "predicted", "rule"].filter((name) => fields[name].value);
  const text = fields.text.value.toLowerCase();
  let shown = 0;
  for (const article of articles) {
    const fits =
      outcomes.has(article.dataset.outcome) &&
      chosen.every((name) => article.dataset[name] === fields[name].value) &&
      (!text || article.lastChild.textContent.toLowerCase().includes(text));
    article.hidden = !fits;
    shown += fits;
  }
  fields.count.value = `${shown} of ${articles.length}`;
}

// A click on the cell, or Enter, shows the disagreements behind it.
function link(cell, values) {
  const show = () => {
    form.reset();
    for (const [name, value] of Object.entries(values)) fields[name].value = value;
    filter();
    document.getElementById("disagreements").scrollIntoView();
  };
  cell.classList.add("filters");
  cell.tabIndex = 0;
  cell.addEventListener("click", show);
  cell.addEventListener("keydown", (event) => event.key === "Enter" && show());
}

const rows = (id) => [...document.querySelectorAll(`#${id} tbody tr`)];
const headings = document.querySelectorAll("#confusion th");
for (const row of rows("confusion")) {
  const gold = row.cells[0].textContent;
  for (const cell of [...row.cells].slice(1).filter((cell) => cell.textContent)) {
    const predicted = headings[cell.cellIndex].textContent;
    cell.classList.toggle("agrees", gold === predicted);
    link(cell, { gold, predicted });
  }
}
for (const row of rows("rules")) link(row.cells[1], { rule: row.cells[1].textContent });
for (const row of rows("inconsistent")) link(row.cells[0], { text: row.cells[0].textContent });

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
// The fields get their first values back only after the event.
form.addEventListener("reset", () => setTimeout(filter));
filter();
