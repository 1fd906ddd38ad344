// Which processors have each intrinsic or instruction.

/** @typedef {[name: string, on: number, needs: number]} Availability */

/** @param {Availability[]} rows @param {string} noun @returns {View} */
function availabilityView(rows, noun) {
  const HAS = { glyph: "✓", style: "has", words: "available" };
  const MOSTLY = { glyph: "✓*", style: "has mixed", words: "available, but not in every mode" };

  /** @param {number[]} machines @param {number} on */
  function cell(machines, on) {
    if (!sets[on].has(machines[0])) return optionalCell(machines, on);
    const lacking = machines.filter((at) => !sets[on].has(at)).map((at) => data.machines[at].mode);
    return lacking.length > 0 ? markedCell(MOSTLY, `available, but not with ${lacking.join(" or ")}`) : markedCell(HAS);
  }

  function draw() {
    const isNamed = nameFilter();
    const differs = (/** @type {number} */ on) => new Set(processors.map(({ machines }) => sets[on].has(machines[0]))).size > 1;
    const shown = rows
      .filter(([name, on, needs]) => isNamed(`${name} ${data.texts[needs]}`) && (!byId("differing").checked || differs(on)))
      .map(([name, on, needs]) => element("tr", {}, [
        element("th", { scope: "row" }, [name]),
        ...processors.map(({ machines }) => cell(machines, on)),
        element("td", {}, [code(data.texts[needs])]),
      ]));
    const headings = [heading(noun), ...processors.map(({ name }) => upright(name)), heading("Needs")];
    const count = `${shown.length} of ${rows.length} ${noun.toLowerCase()}s`;
    return { table: tableOf({ "aria-label": `${noun}s` }, headings, shown), count };
  }

  return { legend: [HAS, MOSTLY, OPTIONAL], draw };
}
