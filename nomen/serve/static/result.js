// The server's answer, as results.py writes it. An explanation is parsed only when its name is chosen.

const NEWLINE = 10;
const decoder = new TextDecoder();

// How many of the sorted items come before the first for which `isPast` holds.
export function bisect(items, isPast) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

// The server counts code points, and a string here has two units for an emoji.
function unitsOf(text) {
  const wide = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (found, before) => found.index - before);
  return (offset) => offset + bisect(wide, (place) => place >= offset);
}

export function parsed(bytes) {
  let next = bytes.indexOf(NEWLINE) + 1;
  const result = JSON.parse(decoder.decode(bytes.subarray(0, next)));
  const types = new Map(result.types.map((type) => [type.code, { ...type, count: 0, isHidden: false }]));
  const names = result.names.map(([text, code]) => ({ text, type: types.get(code), mentions: [], support: 100 }));
  const mentions = [];
  for (const document of result.documents) {
    document.units = unitsOf(document.text);
    document.mentions = document.mentions.map(([first, after, nameNumber, tagNumber, support, length]) => {
      const [name, [tag, kind]] = [names[nameNumber], result.tags[tagNumber]];
      const [start, end] = [document.units(first), document.units(after)];
      const mention = { document, start, end, name, tag, kind, support, number: mentions.length, at: next, length };
      next += length;
      name.mentions.push(mention);
      name.support = Math.min(name.support, support);
      name.type.count += 1;
      mentions.push(mention);
      return mention;
    });
  }
  const explanationOf = ({ at, length }) => JSON.parse(decoder.decode(bytes.subarray(at, at + length)));
  return { ...result, types: [...types.values()].filter((type) => type.count), names, mentions, explanationOf };
}
