// Draws the chosen view, and answers the keyboard, the mouse and the address.

/** @type {Map<string, View>} */
const views = new Map([
  ["legality", legalityView],
  ["features", featuresView],
  ["intrinsics", availabilityView(data.intrinsics, "Intrinsic")],
  ["instructions", availabilityView(data.instructions, "Instruction")],
  ["classes", classesView],
]);
const controls = ["cpu", "filter", "types", "answer", "intrinsics", "differing", "inferred"].map(byId);
const view = () => views.get(state.view) ?? legalityView;

/** @param {string} selector @param {ParentNode} within */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** Makes `cell` the one stop that Tab has in the grid. @param {HTMLElement | undefined} cell */
function makeCurrent(cell) {
  all("[tabindex]", byId("table")).forEach((old) => old.removeAttribute("tabindex"));
  cell?.setAttribute("tabindex", "0");
  byId("table").tabIndex = cell ? -1 : 0;
}

/** @returns {HTMLElement | undefined} The chosen cell, if it is shown. */
function drawChoice() {
  all("[aria-selected]").forEach((old) => old.removeAttribute("aria-selected"));
  const cells = all("[data-key]", byId("table"));
  const chosen = cells.find((cell) => cell.dataset.key === state.chosen);
  chosen?.setAttribute("aria-selected", "true");
  makeCurrent(chosen ?? cells[0]);
  byId("details").replaceChildren(element("div", {}, view().details?.() ?? []));
  const values = controls.map((control) => [control.id, control.type === "checkbox" ? (control.checked ? "1" : "") : control.value]);
  const given = [...Object.entries(state), ...values].filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(given)}`);
  return chosen;
}

function draw() {
  all("nav button").forEach((tab) => tab.setAttribute("aria-current", String(tab.dataset.view === state.view)));
  all("[data-for]").forEach((part) => (part.hidden = !part.dataset.for?.split(" ").includes(state.view)));
  byId("legend").replaceChildren(...view().legend.map((mark) => element("li", {}, [badge(mark), mark.words])));
  const { table, count } = view().draw();
  byId("table").replaceChildren(table.querySelector("tbody tr") ? table : element("p", { class: "faint" }, ["Nothing to show."]));
  byId("count").value = count;
  return drawChoice();
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  state.view = [...views.keys()].find((name) => name === given.get("view")) ?? "legality";
  state.chosen = given.get("chosen") ?? "";
  for (const control of controls) {
    if (control.type === "checkbox") control.checked = given.has(control.id);
    else control.value = given.get(control.id) ?? "";
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
  }
  draw()?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

controls.forEach((control) => control.addEventListener("input", draw));
window.addEventListener("hashchange", readAddress);

all("nav button").forEach((tab) => tab.addEventListener("click", () => {
  Object.assign(state, { view: tab.dataset.view, chosen: "" });
  byId("filter").value = "";
  byId("table").scrollTo(0, 0);
  draw();
}));

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element && event.target.closest("[data-key]");
  if (!(target instanceof HTMLElement)) return;
  state.chosen = target.dataset.key ?? "";
  const chosen = target.hasAttribute("aria-expanded") ? draw() : drawChoice();
  (chosen ?? byId("details")).focus();
});

byId("table").addEventListener("keydown", (event) => {
  const cell = event.target;
  if (!(cell instanceof HTMLTableCellElement) || event.altKey || event.ctrlKey || event.metaKey) return;
  const row = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const rows = /** @type {HTMLTableSectionElement} */ (row.parentElement).rows;
  const [down, across] = [row.sectionRowIndex, cell.cellIndex];
  /** @type {Record<string, [number, number]>} */
  const moves = {
    ArrowUp: [down - 1, across], ArrowDown: [down + 1, across],
    ArrowLeft: [down, across - 1], ArrowRight: [down, across + 1],
    PageUp: [Math.max(down - 20, 0), across], PageDown: [Math.min(down + 20, rows.length - 1), across],
    Home: [down, 0], End: [down, row.cells.length - 1],
  };
  if (event.key === "Enter" || event.key === " ") {
    cell.click();
  } else if (Object.hasOwn(moves, event.key)) {
    const [to, column] = moves[event.key];
    const cells = rows[to]?.cells ?? [];
    const next = cells[Math.min(column, cells.length - 1)] ?? cell;
    makeCurrent(next);
    next.focus();
  } else {
    return;
  }
  event.preventDefault();
});

readAddress();
