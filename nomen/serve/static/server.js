// Requests to nomen serve. Whatever goes wrong becomes a Failure with a plain message.

import { byId } from "./dom.js";

const LIMIT = Number(byId("input").dataset.limit);

export class Failure extends Error {
  // `mayPass` says that the same request could work later.
  constructor(message, mayPass = false) {
    super(message);
    this.mayPass = mayPass;
  }
}

export function checkSize(bytes, what) {
  if (bytes <= LIMIT) return;
  throw new Failure(`${what} is too large: the limit is ${LIMIT / 1e6} MB. The command “nomen tag” takes more.`);
}

// What is asked for is a text, or a file's name and bytes, with a language and perhaps a column.
function request({ text, name, bytes, lang, column = "" }) {
  if (!bytes) {
    // A form would change the line ends.
    const body = new Blob([JSON.stringify({ text, lang })], { type: "application/json" });
    checkSize(body.size, "The text");
    return body;
  }
  const body = new FormData();
  body.append("file", new Blob([bytes]), name);
  body.append("lang", lang);
  body.append("text_column", column);
  return body;
}

// Gives the headers and the bytes of an answer that has the media type `expected`.
export async function post(path, asked, expected, signal) {
  const unless = (message) => () => {
    throw new Failure(signal.aborted ? "Cancelled." : message, true);
  };
  const response = await fetch(path, { method: "POST", body: request(asked), signal }).catch(
    unless("The server does not answer. See that “nomen serve” is still running."),
  );
  const type = response.headers.get("Content-Type")?.split(";")[0];
  if (response.ok && type === expected) {
    const content = await response.arrayBuffer().catch(unless("The server's answer broke off."));
    return { headers: response.headers, bytes: new Uint8Array(content) };
  }
  const told = type === "application/json" && (await response.json().catch(() => null))?.error;
  if (typeof told === "string") throw new Failure(told, response.status >= 500);
  const what = response.ok ? "a page of its own" : `error ${response.status} ${response.statusText}`.trim();
  throw new Failure(`nomen was not reached: a proxy or another server answered with ${what}.`, true);
}
