// Graphs, charts' moving parts and a few tables need no React, so they are shown as soon as their
// message is here. React draws the same a moment later. pgm_ui/early.py marks them.

// The way to each in Streamlit's protobuf, by field numbers: delta, new_element, its kind, its content.
const HTML_BODY = [5, 3, 54, 1];
const COMPONENT_BYTES = [5, 3, 59, 12];

// Streamlit's sanitiser is out of reach here, so anything beyond plain text and tables waits for it.
const isPlain = (element) =>
  /^(div|p|span|b|i|sub|sup|small|table|thead|tbody|tr|th|td)$/.test(element.localName) &&
  element.getAttributeNames().every((name) => /^(class|role|title|data-early)$/.test(name));

function protobufField(bytes, number) {
  let at = 0;
  const varint = () => (bytes[at] & 128 ? (bytes[at++] & 127) + 128 * varint() : bytes[at++]);
  while (bytes?.length > at) {
    const tag = varint();
    const size = varint(); // or the value itself: these messages have no field of fixed width
    if (tag === 8 * number + 2) return bytes.subarray(at, at + size);
    if (tag % 8 === 2) at += size;
  }
}

function showEarlyHtml(html) {
  const name = html.match(/^.div data-early="(\w+)"/)?.[1];
  const shown = name && document.querySelector(`[data-early="${name}"]`);
  if (!shown) return false;
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  if (![shown, content].every((root) => [...root.querySelectorAll("*")].every(isPlain))) return false;
  if (!shown.isEqualNode(content.firstChild)) shown.replaceWith(content);
  return true;
}

// Returns whether the message had something to show.
function showEarly(message) {
  const text = (path) => new TextDecoder().decode(path.reduce(protobufField, message));
  const json = text(COMPONENT_BYTES);
  if (!json) return showEarlyHtml(text(HTML_BODY));
  const data = JSON.parse(json);
  window.pgmLabEarly?.[data.key]?.(data);
  return true;
}
