// The menu of formats, and the download of the result that is shown.

import { byId, element, onSubmit } from "./dom.js";
import { attempt } from "./progress.js";
import { post } from "./server.js";

const menu = byId("to");

let shown = null;
let preferred = "";

export function offer(asked, { formats, suited, digest }) {
  shown = { asked, digest };
  menu.replaceChildren();
  for (const [label, members] of Map.groupBy(formats, (format) => format.group)) {
    const options = members.map(({ name, title }) => new Option(title, name));
    menu.append(Object.assign(element("optgroup", "", ...options), { label }));
  }
  menu.value = formats.some(({ name }) => name === preferred) ? preferred : suited;
}

async function save(signal) {
  // The server keeps nothing, so it tags again. By the digest it refuses to give any other tags than those shown.
  const query = new URLSearchParams({ to: menu.value, digest: shown.digest });
  const { headers, bytes } = await post(`page/download?${query}`, shown.asked, "application/octet-stream", signal);
  const { name, notes } = JSON.parse(headers.get("Nomen-Download"));
  const link = Object.assign(element("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  byId("left-out").textContent = notes.join(". ").replace(/--to ([\w-]+)/g, (_, format) => `“${titleOf(format)}”`);
}

const titleOf = (format) => [...menu.options].find((option) => option.value === format)?.text ?? format;

function download() {
  attempt("Making the file…", save, download);
}

onSubmit(byId("download"), download);
menu.addEventListener("change", () => (preferred = menu.value));
