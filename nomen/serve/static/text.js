// The tagged text. It is cut into blocks, which get their marks only as they come near the screen.

import { byId, coloured, element } from "./dom.js";
import { bisect } from "./result.js";

const container = byId("documents");
const BLOCK = 4000;
// A heading takes about the room of so many characters.
const HEADING = 150;

const observer = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && fill(blocks.get(entry.target))),
  { rootMargin: "100% 0px", scrollMargin: "100% 0px" },
);
// By element: the blocks, and the mentions that have a mark so far.
let blocks = new Map();
let marked = new Map();

export const mentionAt = (node) => marked.get(node.closest("mark"));

export function showText(documents) {
  observer.disconnect();
  [blocks, marked] = [new Map(), new Map()];
  let block = { size: BLOCK };
  for (const document of documents) {
    document.pieces = [];
    for (const [start, end] of cuts(document)) {
      if (block.size >= BLOCK || start) {
        block = { node: element("div", "block"), pieces: [], size: 0 };
        blocks.set(block.node, block);
      }
      const piece = { document, start, end, block, hasHeading: !start && documents.length > 1 };
      block.size += end - start + HEADING;
      block.pieces.push(piece);
      document.pieces.push(piece);
    }
  }
  container.replaceChildren();
  container.scrollTop = 0;
  for (const { node, pieces } of blocks.values()) {
    // Until then a block holds its bare text, for the browser's own search.
    node.textContent = pieces.map(({ document, start, end }) => document.text.slice(start, end)).join("\n\n");
    container.append(node);
    observer.observe(node);
  }
  fill(blocks.get(container.firstChild));
}

// At a line's end if one is near, or else at a space, and never inside a name or an emoji.
function* cuts({ text, mentions }) {
  let start = 0;
  do {
    const rest = text.slice(start + BLOCK, start + 3 * BLOCK);
    const found = /\n/.exec(rest) ?? (rest.length === 2 * BLOCK && (/\s/.exec(rest) ?? /[^\ud800-\udbff]/.exec(rest)));
    let end = found ? start + BLOCK + found.index + 1 : text.length;
    const across = mentions[bisect(mentions, (mention) => mention.end > end)];
    if (across?.start < end) end = across.end;
    yield [start, end];
    start = end;
  } while (start < text.length);
}

function fill(block) {
  if (!block || block.isFilled) return;
  block.isFilled = true;
  observer.unobserve(block.node);
  block.node.classList.add("filled");
  block.node.replaceChildren(...block.pieces.flatMap(nodesOf));
}

function nodesOf(piece) {
  const { id, lang, text, mentions } = piece.document;
  const node = (piece.node = element("div", "text"));
  node.lang = lang;
  let done = piece.start;
  const from = (offset) => bisect(mentions, (mention) => mention.start >= offset);
  for (const mention of mentions.slice(from(piece.start), from(piece.end))) {
    const mark = (mention.mark = coloured(mention.name.type, text.slice(mention.start, mention.end)));
    mark.dataset.tag = mention.tag;
    mark.title = mention.kind;
    marked.set(mark, mention);
    dress(mention);
    node.append(text.slice(done, mention.start), mark);
    done = mention.end;
  }
  node.append(text.slice(done, piece.end));
  return piece.hasHeading ? [element("h2", "", id), node] : [node];
}

function dress({ mark, name }) {
  mark.classList.toggle("off", name.type.isHidden);
  mark.classList.toggle("same", Boolean(name.isChosen));
  mark.role = name.type.isHidden ? null : "button";
}

// After a type has been hidden or shown, or another name chosen.
export function redress() {
  marked.forEach(dress);
}

function pieceAt({ pieces }, offset) {
  const piece = pieces[bisect(pieces, (each) => each.end > offset)];
  // Its neighbours too, or they would push it off the screen as they grew.
  const { node } = piece.block;
  for (const near of [node.previousSibling, node, node.nextSibling]) fill(blocks.get(near));
  return piece;
}

export function markOf(mention) {
  pieceAt(mention.document, mention.start);
  return mention.mark;
}

// Marks the words that an explanation speaks of. They may lie inside names and across them.
export function markTriggers(document, triggers) {
  const ranges = triggers.map(({ start, end }) => {
    const range = new Range();
    range.setStart(...point(document, document.units(start), 0));
    range.setEnd(...point(document, document.units(end) - 1, 1));
    return range;
  });
  CSS.highlights.set("trigger", new Highlight(...ranges));
}

// The text node that has the character, and the place before or after it.
function point(tagged, offset, after) {
  const piece = pieceAt(tagged, offset);
  const walker = document.createTreeWalker(piece.node, NodeFilter.SHOW_TEXT);
  let rest = offset - piece.start;
  while (walker.nextNode().length <= rest) rest -= walker.currentNode.length;
  return [walker.currentNode, rest + after];
}
