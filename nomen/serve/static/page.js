// Takes a text or a file to the server, and the result to the page or to a download.

import { show } from "./names.js";

const [form, text, lang, file, status, error, result] = ["input", "text", "lang", "file", "status", "error", "result"].map(
  (id) => document.getElementById(id),
);
const [column, columnLabel] = ["column", "column-label"].map((id) => document.getElementById(id));
const limit = Number(form.dataset.limit);

// What is shown: a download is of that, whatever has been typed since.
let shown = null;
// The file that was opened last, until something is typed.
let opened = null;
let latest = 0;

async function post(path, { source, ...fields }) {
  if (new Blob([source]).size > limit) {
    throw new Error(`too large: the limit is ${limit / 1e6} MB; use \`nomen tag\` for more`);
  }
  const request = { method: "POST" };
  if (source instanceof File) {
    request.body = new FormData();
    for (const [name, value] of Object.entries({ file: source, ...fields })) request.body.append(name, value);
  } else {
    // A form would change the line ends.
    request.headers = { "Content-Type": "application/json" };
    request.body = JSON.stringify({ text: source, ...fields });
  }
  const response = await fetch(path, request).catch(() => {
    throw new Error("nomen serve does not answer, or the file can no longer be read");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

async function tag() {
  const asked = { source: opened ?? text.value, lang: lang.value, text_column: opened ? column.value : "" };
  const turn = ++latest;
  error.textContent = "";
  status.textContent = "Tagging…";
  result.ariaBusy = "true";
  try {
    if (!opened && !text.value.trim()) throw new Error("Paste a text or open a file first.");
    const { documents, notes = [] } = await (await post("api/explain", asked)).json();
    if (turn !== latest) return;
    const count = show(documents);
    shown = asked;
    if (notes.some((note) => note.includes("--text-column"))) columnLabel.hidden = false;
    const found = `${count.toLocaleString("en")} ${count === 1 ? "tag" : "tags"}`;
    const where = asked.source.name ? ` in ${asked.source.name}` : "";
    status.textContent = [found + where + chosen(documents), ...notes].join(". ");
  } catch (failure) {
    if (turn !== latest) return;
    shown = null;
    // The file stays open while its column is asked for.
    if (opened && /--text-column|has no column/.test(failure.message)) columnLabel.hidden = false;
    else opened = null;
    status.textContent = "";
    error.textContent = failure.message;
  }
  result.hidden = !shown;
  result.ariaBusy = "false";
}

// The languages that nomen chose, unless it was the usual one throughout.
function chosen(documents) {
  const codes = new Set(documents.map((each) => each.lang));
  if (lang.value || (codes.size === 1 && codes.has(form.dataset.lang))) return "";
  const names = [...lang.options].filter((option) => option.value && codes.has(option.value)).map((option) => option.text);
  return names.length ? `, tagged as ${names.join(" and ")}` : "";
}

async function download() {
  error.textContent = "";
  try {
    const response = await post("api/tag", { ...shown, to: document.getElementById("to").value });
    const link = document.createElement("a");
    link.download = fileName(response.headers.get("Content-Disposition"));
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (failure) {
    error.textContent = failure.message;
    error.scrollIntoView({ block: "nearest" });
  }
}

function fileName(disposition) {
  const encoded = disposition.match(/filename\*=UTF-8''([^;]+)/);
  return encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="?([^";]+)/)[1];
}

function open(files) {
  if (files.length > 1) {
    error.textContent = "Drop one file at a time.";
  } else if (files.length) {
    opened = files[0];
    column.value = "";
    columnLabel.hidden = true;
    tag();
  }
}

function instead(action) {
  return (event) => {
    event.preventDefault();
    action(event);
  };
}

form.addEventListener("submit", instead(tag));
document.getElementById("download").addEventListener("submit", instead(download));
document.getElementById("open").addEventListener("click", () => file.click());
lang.addEventListener("change", () => shown && tag());
text.addEventListener("input", () => (opened = null));
text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
file.addEventListener("change", () => {
  open(file.files);
  file.value = ""; // so that the same file can be chosen again
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") open(event.dataTransfer.files);
  });
}
