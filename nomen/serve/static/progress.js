// The one request that is under way, with a way to cancel it, and what went wrong with the last.

import { byId } from "./dom.js";
import { Failure } from "./server.js";

const [waiting, doing, cancel, fault, error, retry] = ["waiting", "doing", "cancel", "fault", "error", "retry"].map(byId);
const SLOW_SECONDS = 8;

let current = null;

// `work` gets a signal, which is aborted by Cancel and by later work. Gives the failure, if there is one to tell of.
export async function attempt(wording, work, again) {
  current?.abort();
  const mine = (current = new AbortController());
  const focused = document.activeElement;
  const slow = "No answer yet. A long text takes time, and so does the first in each language.";
  const timer = setTimeout(() => current === mine && (doing.textContent = `${wording} ${slow}`), SLOW_SECONDS * 1000);
  tell("");
  doing.textContent = wording;
  waiting.hidden = false;
  try {
    await work(mine.signal);
  } catch (failure) {
    if (current !== mine) return;
    tell(failure.message, failure.mayPass && again);
    if (document.activeElement === cancel) (retry.hidden ? focused : retry).focus();
    if (!(failure instanceof Failure)) reportError(failure);
    return failure;
  } finally {
    clearTimeout(timer);
    if (current === mine) {
      waiting.hidden = true;
      doing.textContent = "";
    }
  }
}

export function tell(message, again) {
  error.textContent = inPageWords(message);
  fault.classList.toggle("told", Boolean(message));
  retry.hidden = !again;
  retry.onclick = again || null;
  if (message) fault.scrollIntoView({ block: "nearest" });
}

// The readers speak of the command's option, for which the page has a field.
export function inPageWords(message) {
  return message
    .replace("give --text-column with", "for Text column, type")
    .replace("--text-column names another", "Text column names another");
}

cancel.addEventListener("click", () => current.abort());
document.addEventListener("keydown", (event) => event.key === "Escape" && current?.abort());
