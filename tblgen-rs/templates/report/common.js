// What the views share. Text from the descriptions reaches the page only as text nodes and
// attribute values, through `element`.
"use strict";

/**
 * A number that stands for machines is a position in `sets`, and one for a text in `texts`.
 * @typedef {object} Data
 * @property {{cpu: string, mode: string}[]} machines Each processor in its default mode first.
 * @property {number[][]} sets
 * @property {string[]} texts
 * @property {Legality} legality
 * @property {Features} features
 * @property {Availability[]} intrinsics
 * @property {Availability[]} instructions
 * @property {RegisterClass[]} classes
 *
 * @typedef {{glyph: string, style: string, words: string}} Mark
 * @typedef {Node | string | null | false} Child
 *
 * @typedef {object} View
 * @property {Mark[]} legend
 * @property {() => {table: HTMLElement, count: string}} draw
 * @property {() => Child[]} [details] About `state.chosen`.
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const sets = data.sets.map((machines) => new Set(machines));

/** Each processor, with the positions of its machines. */
const processors = [...new Set(data.machines.map((machine) => machine.cpu))].map((name) => ({
  name,
  machines: data.machines.flatMap((machine, at) => (machine.cpu === name ? [at] : [])),
}));

/** What is shown. Besides the controls' values, the address holds this, so it can be shared. */
const state = { view: "legality", chosen: "" };

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean | null>} attributes Those that are null are left out.
 * @param {Child[]} children
 */
function element(tag, attributes = {}, children = []) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) made.setAttribute(name, String(value));
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @param {string} text */
const code = (text) => element("code", {}, [text]);

/** @param {string | null} text */
const faint = (text) => text && element("span", { class: "faint" }, [text]);

/** @param {Mark} mark */
const badge = (mark) => element("span", { class: `mark ${mark.style}`, "aria-hidden": true }, [mark.glyph]);

/** @param {Mark | null} mark @param {string} [words] */
function markedCell(mark, words = mark?.words) {
  if (!mark) return element("td", { class: "cell" });
  return element("td", { class: `cell ${mark.style}`, title: words ?? "", "aria-label": words ?? "" }, [mark.glyph]);
}

/** @param {string} text */
const heading = (text) => element("th", { scope: "col" }, [text]);

/** @param {string} text @param {string} [style] */
const upright = (text, style = "") =>
  element("th", { scope: "col", class: `upright ${style}` }, [element("span", {}, [text])]);

/** @param {Record<string, string>} attributes @param {Child[]} headings @param {Child[]} rows */
const tableOf = (attributes, headings, rows) =>
  element("table", attributes, [element("thead", {}, [element("tr", {}, headings)]), element("tbody", {}, rows)]);

/** The words of a filter, in lower case. @param {string} id */
const wordsOf = (id) => byId(id).value.toLowerCase().split(/[\s,]+/).filter(Boolean);

/** A test of whether a text holds any word of the filter. @returns {(text: string) => boolean} */
function nameFilter() {
  const words = wordsOf("filter");
  return (text) => words.length === 0 || words.some((word) => text.toLowerCase().includes(word));
}

/**
 * @template T, K
 * @param {Iterable<T>} items @param {(item: T) => K} key @returns {Map<K, T[]>}
 */
function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const own = key(item);
    if (groups.has(own)) groups.get(own).push(item);
    else groups.set(own, [item]);
  }
  return groups;
}

/** @type {Mark} */
const OPTIONAL = { glyph: "○", style: "optional", words: "only in another mode" };

/** The cell of a processor that lacks something by default. @param {number[]} machines @param {number} on */
function optionalCell(machines, on) {
  const modes = machines.filter((at) => sets[on].has(at)).map((at) => data.machines[at].mode);
  return markedCell(modes.length > 0 ? OPTIONAL : null, `only with ${modes.join(" or ")}`);
}
