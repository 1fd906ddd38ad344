// The legality matrix: opcodes by types, for one machine.

/**
 * @typedef {{name: string, element: string, count: number}} Type
 * @typedef {{table: string, number: number, text: string, place: ?string}} Step
 * @typedef {{verb: string, text: string, place: ?string}} Answer
 * @typedef {[on: number, circumstances: number, answer: number, step: ?number]} Outcome
 *   `step` is a position among the opcode's.
 * @typedef {[types: number, particulars: number, verdict: number]} Case One declared instruction.
 * @typedef {{name: string, isIntrinsic: boolean, on: number, axis: number, steps: number[], cases: Case[]}} Opcode
 *   The columns stand for the type index `axis`.
 * @typedef {{types: Type[], typeLists: number[][], steps: Step[], answers: Answer[],
 *   verdicts: Outcome[][], opcodes: Opcode[]}} Legality
 */

const legalityView = (() => {
  const { types, typeLists, steps, answers, verdicts, opcodes } = data.legality;
  /** The column of the instructions that have no type. */
  const UNTYPED = types.length;
  /** The most instructions that are listed under one answer before they are folded away. */
  const FEW = 6;

  /** A cell with several answers shows the first of these that it has. @type {Mark[]} */
  const MARKS = [
    ["!", "uncovered"], ["✓", "legal"], ["W", "widen"], ["N", "narrow"], ["S", "split"],
    ["P", "pad"], ["C", "cast"], ["E", "expand"], ["×", "unsupported"],
  ].map(([glyph, verb]) => ({ glyph, style: verb, words: verb }));

  /** The opcodes that the reader has opened or closed. @type {Map<string, boolean>} */
  const opened = new Map();

  /** @param {number} column */
  const columnName = (column) => types[column]?.name ?? "no type";

  /** @param {Opcode} opcode @param {Case} each */
  const columnOf = (opcode, each) => typeLists[each[0]][opcode.axis] ?? UNTYPED;

  /**
   * Its other types. A vector as long as the column's stands as its element, so that it shares a row.
   * @param {Opcode} opcode @param {Case} each
   */
  function innerRowOf(opcode, each) {
    const count = types[columnOf(opcode, each)]?.count;
    return typeLists[each[0]].map((at, index) => {
      if (index === opcode.axis) return "•";
      return types[at].count === count ? types[at].element : types[at].name;
    }).join(" ");
  }

  const machine = () => Math.max(0, byId("cpu").selectedIndex);

  /** @param {Case[]} cases @param {number} at */
  const outcomesOn = (cases, at) =>
    cases.flatMap((each) => verdicts[each[2]].filter((o) => sets[o[0]].has(at)).map((outcome) => ({ each, outcome })));

  /** @param {Case[]} cases @param {number} at */
  function summary(cases, at) {
    const own = [...new Set(outcomesOn(cases, at).map(({ outcome }) => answers[outcome[2]]))];
    const marks = MARKS.filter((mark) => own.some((answer) => answer.verb === mark.style));
    if (marks.length === 0) return null;
    const words = own.length === 1 ? own[0].text : marks.map((mark) => mark.words).join(" or ");
    const [{ glyph, style }] = marks;
    const mark = marks.length === 1 ? { glyph, style, words } : { glyph: `${glyph}+`, style: `${style} mixed`, words };
    return { mark, verbs: marks.map((each) => each.style) };
  }

  /** A whole type's name stands for that type alone. @returns {(column: number) => boolean} */
  function typeFilter() {
    const tests = wordsOf("types").map((word) => {
      const isWhole = types.some((type) => type.name === word);
      return (/** @type {string} */ name) => (isWhole ? name === word : name.startsWith(word));
    });
    return (column) => tests.length === 0 || tests.some((test) => test(columnName(column)));
  }

  /** The cells that pass the filters, by column. @param {Opcode} opcode @param {Case[]} cases */
  function cellsOf(opcode, cases, isWanted = typeFilter()) {
    const verb = byId("answer").value;
    /** @type {Map<number, Mark>} */
    const cells = new Map();
    for (const [column, own] of groupBy(cases, (each) => columnOf(opcode, each))) {
      const cell = isWanted(column) && summary(own, machine());
      if (cell && (!verb || cell.verbs.includes(verb))) cells.set(column, cell.mark);
    }
    return cells;
  }

  /**
   * @param {HTMLElement} header @param {Opcode} opcode @param {string} inner
   * @param {Map<number, Mark>} cells @param {number[]} columns
   */
  function row(header, opcode, inner, cells, columns) {
    return element("tr", { class: inner ? "inner" : null }, [header, ...columns.map((column) => {
      const [mark, name] = [cells.get(column) ?? null, columnName(column)];
      const cell = markedCell(mark, `${opcode.name} ${inner ? inner.replace("•", name) : name}: ${mark?.words}`);
      if (mark) cell.dataset.key = [opcode.name, name, inner].filter(Boolean).join("/");
      return cell;
    })]);
  }

  function draw() {
    const [isNamed, isWanted] = [nameFilter(), typeFilter()];
    const isNarrowed = byId("answer").value !== "" || wordsOf("types").length > 0;
    // Whoever asks for an intrinsic by its name wants to see it.
    const showsIntrinsics = byId("intrinsics").checked || wordsOf("filter").length > 0;
    const shown = opcodes
      .filter((opcode) => isNamed(opcode.name) && (showsIntrinsics || !opcode.isIntrinsic))
      .filter((opcode) => sets[opcode.on].has(machine()))
      .map((opcode) => ({ opcode, cells: cellsOf(opcode, opcode.cases, isWanted) }))
      .filter(({ cells }) => cells.size > 0 || !isNarrowed)
      .sort((a, b) => Number(a.opcode.cases.length === 0) - Number(b.opcode.cases.length === 0));
    const columns = [...new Set(shown.flatMap(({ cells }) => [...cells.keys()]))].sort((a, b) => a - b);
    const rows = shown.flatMap(({ opcode, cells }) => {
      const hasInner = opcode.cases.some((each) => typeLists[each[0]].length > 1);
      const isOpen = hasInner && (opened.get(opcode.name) ?? shown.length === 1);
      const header = element("th", { scope: "row", "data-key": opcode.name, "aria-expanded": hasInner ? isOpen : null },
        [opcode.name, faint(opcode.axis > 0 ? ` type ${opcode.axis}` : null)]);
      if (opcode.cases.length === 0) {
        return [element("tr", {}, [header, element("td", { class: "faint", colspan: columns.length }, ["no signature"])])];
      }
      header.addEventListener("click", () => hasInner && opened.set(opcode.name, !isOpen));
      const groups = isOpen ? [...groupBy(opcode.cases, (each) => innerRowOf(opcode, each))] : [];
      groups.sort((a, b) => a[0].localeCompare(b[0], "en", { numeric: true }));
      return [row(header, opcode, "", cells, columns), ...groups.flatMap(([inner, cases]) => {
        const own = cellsOf(opcode, cases, isWanted);
        return own.size > 0 ? [row(element("th", { scope: "row" }, [inner]), opcode, inner, own, columns)] : [];
      })];
    });
    const headings = [heading("Opcode"), ...columns.map((column) => upright(columnName(column)))];
    const table = tableOf({ role: "grid", class: "matrix", "aria-label": "Legality" }, headings, rows);
    return { table, count: `${shown.length} of ${opcodes.length} opcodes` };
  }

  /** @param {{each: Case, outcome: Outcome}} instance */
  function instanceText({ each, outcome }) {
    const [particulars, circumstances] = [data.texts[each[1]], data.texts[outcome[1]]];
    const names = typeLists[each[0]].map(columnName).join(" ");
    return `${names}${particulars && ` (${particulars})`}${circumstances && ` with ${circumstances}`}`;
  }

  /** One answer by one step. @param {Opcode} opcode @param {ReturnType<typeof outcomesOn>} instances @param {boolean} isOnly */
  function card(opcode, instances, isOnly) {
    const [, , at, position] = instances[0].outcome;
    const [answer, step] = [answers[at], position === null ? null : steps[opcode.steps[position]]];
    const lines = [...new Set(instances.map(instanceText))];
    const list = element("ul", {}, lines.map((line) => element("li", {}, [code(line)])));
    const folded = element("details", {}, [element("summary", {}, [`${lines.length} instructions`]), list]);
    const mark = /** @type {Mark} */ (MARKS.find((each) => each.style === answer.verb));
    return element("div", { class: "card" }, [
      element("p", {}, [badge(mark), element("strong", {}, [answer.text])]),
      answer.place && element("p", {}, [faint(answer.place)]),
      step && element("p", {}, [`by step ${step.number} of ${step.table}`]),
      step && element("p", {}, [faint(step.place)]),
      lines.length > FEW ? folded : (!isOnly || lines.length > 1) && list,
    ]);
  }

  /** @param {Case[]} cases */
  function byProcessor(cases) {
    const marked = processors.map(({ name, machines }) => ({ name, mark: summary(cases, machines[0])?.mark }));
    return [...groupBy(marked, ({ mark }) => mark?.words ?? "not declared")].map(([words, alike]) =>
      element("li", {}, [alike[0].mark ? badge(alike[0].mark) : null, `${words} `, faint(alike.map((each) => each.name).join(", "))]));
  }

  function details() {
    const opcode = opcodes.find(({ name }) => `${state.chosen}/`.startsWith(`${name}/`));
    if (!opcode) {
      return [element("p", { class: "faint" }, ["Choose a cell to see the step that decides it. The arrow keys move, and Enter chooses."])];
    }
    const [column, inner] = state.chosen.slice(opcode.name.length + 1).split("/");
    const cases = opcode.cases.filter((each) =>
      columnName(columnOf(opcode, each)) === column && (!inner || innerRowOf(opcode, each) === inner));
    const groups = [...groupBy(outcomesOn(cases, machine()), ({ outcome }) => `${outcome[2]} ${outcome[3]}`).values()];
    const deciding = new Set(groups.map(([{ outcome }]) => outcome[3]));
    const stepItem = (/** @type {number} */ at, /** @type {number} */ position) => {
      const step = steps[at];
      const title = `step ${step.number} of ${step.table}, ${step.place}`;
      return element("li", { "aria-current": deciding.has(position), title }, [faint(`${step.number}. `), code(step.text)]);
    };
    return [
      element("h2", {}, [`${opcode.name} ${inner ? inner.replace("•", column) : column} `, faint(`on ${byId("cpu").value}`)]),
      ...groups.map((instances) => card(opcode, instances, groups.length === 1)),
      cases.length > 0 && element("h3", {}, ["On each processor"]),
      cases.length > 0 && element("ul", {}, byProcessor(cases)),
      element("h3", {}, [opcode.steps.length > 0 ? "Steps, in order" : "It has no steps"]),
      element("ol", { class: "steps" }, opcode.steps.map(stepItem)),
    ];
  }

  for (const { cpu, mode } of data.machines) byId("cpu").append(element("option", {}, [mode ? `${cpu}:${mode}` : cpu]));
  const legend = [...MARKS.slice(1), MARKS[0]];
  for (const { words } of legend) byId("answer").append(element("option", {}, [words]));
  legend.push({ glyph: "✓+", style: "legal mixed", words: "depends on more than this type" });
  return /** @type {View} */ ({ legend, draw, details });
})();
