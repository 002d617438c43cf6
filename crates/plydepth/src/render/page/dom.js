// Building elements. Strings only ever become text nodes, never markup.

const byId = (id) => document.getElementById(id);
const blocks = (kind) => [...document.querySelectorAll(`script.${kind}`)].map((block) => JSON.parse(block.textContent));

function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child !== null && child !== false) element.append(child);
  return element;
}

const html = (tag, attributes, ...children) => furnish(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  furnish(document.createElementNS(document.querySelector("svg").namespaceURI, tag), attributes, children);

function fillTable(id, headings, rows) {
  const head = html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading)));
  fill(byId(id), html("thead", {}, head), html("tbody", {}, rows));
}

const tableRow = ([name, ...cells], attributes = {}) =>
  html("tr", attributes, html("th", { scope: "row" }, name), cells.map((cell) => html("td", {}, cell)));

const percent = (share) => `${Math.round(100 * share)}%`;

function pawns(centipawns) {
  const plies = 32000 - Math.abs(centipawns);
  if (plies <= 1000) return `#${Math.sign(centipawns) * Math.ceil(plies / 2)}`;
  return (centipawns > 0 ? "+" : "") + (centipawns / 100).toFixed(2);
}

