// What a reload brings back. It is kept for this tab alone, until the tab is closed.

const KEY = `nomen ${location.pathname}`;

export function keep(part, value) {
  const asText = (key, each) => (key === "bytes" ? btoa(Array.from(each, (byte) => String.fromCharCode(byte)).join("")) : each);
  try {
    // Where the new value has no room, the old one must not come back in its place.
    sessionStorage.removeItem(`${KEY} ${part}`);
    sessionStorage.setItem(`${KEY} ${part}`, JSON.stringify(value, asText));
  } catch {
    // Storage is full or switched off, and the page works without it.
  }
}

export function kept(part) {
  const asBytes = (key, each) => (key === "bytes" ? Uint8Array.from(atob(each), (letter) => letter.charCodeAt(0)) : each);
  try {
    return JSON.parse(sessionStorage.getItem(`${KEY} ${part}`), asBytes);
  } catch {
    return null;
  }
}
