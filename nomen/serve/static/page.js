// Takes a text or a file to the server, and says what the result on the page is of.

import { reveal, show } from "./choice.js";
import { byId, counted, onSubmit } from "./dom.js";
import { offer } from "./download.js";
import { keep, kept } from "./memory.js";
import { attempt, inPageWords, tell } from "./progress.js";
import { parsed } from "./result.js";
import { checkSize, Failure, post } from "./server.js";

const [form, box, lang, file, columnForm, column] = ["input", "text", "lang", "file", "columns", "column"].map(byId);
// A browser takes seconds to lay out a longer text in the box, and again for each key.
const LONGEST_IN_BOX = 100_000;
const INVITATION = box.placeholder;

// What is asked for is {text}, or {name, text} for a long paste, or {name, bytes, column} for a file; each with `lang`.
// A file's bytes are read once, so it may then be changed or moved.
let shown = null;
let latest = null;
let hasFailed = false;
// What the box held when the result was asked for.
let typed = "";
// The table whose column the page asks for.
let table = null;

async function tag(source) {
  const asked = (latest = { ...source, lang: lang.value });
  const inBox = box.value;
  const work = async (signal) => {
    const result = parsed((await post("page/result", asked, "application/x-ndjson", signal)).bytes);
    byId("result").hidden = false;
    show(result);
    offer(asked, result);
    describe(asked, result);
    [shown, typed] = [asked, inBox];
    keep("shown", asked);
    askForColumn(asked, asked.column || result.notes.some((note) => note.includes("--text-column")));
    reveal();
  };
  markBusy(true);
  const failure = await attempt("Tagging…", work, () => tag(asked));
  if (latest !== asked) return;
  markBusy(false);
  hasFailed = Boolean(failure);
  const lacksColumn = failure && /--text-column|has no column/.test(failure.message);
  if (lacksColumn || table !== shown) askForColumn(asked, lacksColumn);
  if (lacksColumn) column.focus();
  markIfOld();
}

function markBusy(isBusy) {
  byId("result").ariaBusy = String(isBusy);
  byId("download").inert = isBusy;
}

function askForColumn(asked, isInDoubt) {
  table = asked.bytes && isInDoubt ? asked : null;
  columnForm.hidden = !table;
  column.value = table?.column ?? "";
}

function describe(asked, { documents, mentions, notes }) {
  const codes = new Set(documents.map((each) => each.tagger));
  const languages = [...lang.options].filter((option) => codes.has(option.value)).map((option) => option.text);
  const several = documents.length !== 1 && counted(documents.length, "document");
  const found = counted(mentions.length, "tag") + (asked.name ? ` in ${asked.name}` : "");
  byId("status").textContent = [found, several, languages.join(" and ")].filter(Boolean).join(" · ");
  byId("notes").textContent = inPageWords(notes.join(". "));
  byId("left-out").textContent = "";
}

function markIfOld() {
  if (!shown) return;
  const isEdited = shown.name ? box.value !== typed && box.value.trim() : box.value !== shown.text;
  const of = shown.name ?? "an earlier text";
  let told = "";
  if (isEdited) told = `This result is for ${of}. Press Tag for the text in the box.`;
  else if (shown.lang !== lang.value) told = "This result is from before the language was changed.";
  else if (hasFailed) told = `This is still the earlier result, for ${shown.name ?? "the text in the box"}.`;
  byId("old").textContent = told;
  byId("result").classList.toggle("old", Boolean(told));
}

// The box comes first. With nothing in it, a file or a long paste is tagged again.
function tagBox() {
  const held = [latest?.text && latest, shown].find((each) => each?.name);
  if (box.value.trim()) tag({ text: box.value });
  else if (held) tag(held);
  else tell("Paste a text or open a file first.");
}

async function open(files) {
  const [opened, ...others] = files;
  if (!opened) return;
  // A Mac may give the name with its accents apart from their letters.
  const name = opened.name.normalize();
  try {
    if (others.length) throw new Failure("Drop one file at a time, or a zip file with all of them.");
    checkSize(opened.size, name);
    const content = await opened.arrayBuffer().catch(() => {
      throw new Failure(`${name} cannot be read. If it is a folder, make a zip file of it.`);
    });
    tag({ name, bytes: new Uint8Array(content) });
  } catch (failure) {
    tell(failure.message);
    hasFailed = true;
    markIfOld();
  }
}

function pasteLong(event) {
  const pasted = event.clipboardData.getData("text/plain");
  if (pasted.length <= LONGEST_IN_BOX) return;
  event.preventDefault();
  const text = box.value.slice(0, box.selectionStart) + pasted + box.value.slice(box.selectionEnd);
  try {
    checkSize(new Blob([JSON.stringify(text)]).size, "The text");
  } catch (failure) {
    return tell(failure.message);
  }
  box.value = "";
  edited();
  box.placeholder = `The pasted text has ${counted(text.length, "character")}, too many to edit here. Type or paste to begin anew.`;
  tag({ name: "the pasted text", text });
}

function edited() {
  box.placeholder = INVITATION;
  keep("text", box.value);
  markIfOld();
}

function restore() {
  const [text, code, asked] = ["text", "lang", "shown"].map(kept);
  box.value ||= text ?? "";
  if ([...lang.options].some((option) => option.value === code)) lang.value = code;
  if (asked) tag(asked);
}

onSubmit(form, tagBox);
onSubmit(columnForm, () => tag({ ...table, column: column.value }));
byId("open").addEventListener("click", () => file.click());
file.addEventListener("change", () => {
  open([...file.files]);
  file.value = ""; // so that the same file can be chosen again
});
lang.addEventListener("change", () => {
  keep("lang", lang.value);
  const again = hasFailed ? shown : latest;
  if (again) tag(again.name || !box.value.trim() ? again : { text: box.value });
});
box.addEventListener("input", edited);
box.addEventListener("paste", pasteLong);
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") open(event.dataTransfer.files);
  });
}
restore();
