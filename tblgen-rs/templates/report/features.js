// Features by generation, each generation followed by its processors.

/**
 * @typedef {{name: string, isProcessor: boolean, parent: ?string, features: number[]}} FeatureColumn
 * @typedef {{name: string, flag: string, description: string, on: number}} Feature
 * @typedef {{columns: FeatureColumn[], rows: Feature[]}} Features
 */

const featuresView = (() => {
  const { columns, rows } = data.features;
  const ADDS = { glyph: "+", style: "has", words: "added here" };
  const INHERITS = { glyph: "●", style: "inherits", words: "inherited" };
  const DROPS = { glyph: "−", style: "drops", words: "removed here" };

  /** @param {FeatureColumn} column @param {number} feature */
  function cell(column, feature) {
    const parent = columns.find((other) => !other.isProcessor && other.name === column.parent);
    const [has, had] = [column, parent].map((each) => each?.features.includes(feature));
    if (has) return had ? markedCell(INHERITS, `inherited from ${column.parent}`) : markedCell(ADDS);
    if (had) return markedCell(DROPS);
    const own = processors.find(({ name }) => column.isProcessor && name === column.name);
    return optionalCell(own?.machines ?? [], rows[feature].on);
  }

  function draw() {
    const isNamed = nameFilter();
    const differs = (/** @type {number} */ at) =>
      new Set(columns.filter((column) => column.isProcessor).map((column) => column.features.includes(at))).size > 1;
    const shown = rows.flatMap((feature, at) => {
      if (!isNamed(`${feature.name} ${feature.flag} ${feature.description}`)) return [];
      if (byId("differing").checked && !differs(at)) return [];
      return element("tr", {}, [
        element("th", { scope: "row" }, [feature.name]),
        ...columns.map((column) => cell(column, at)),
        element("td", {}, [code(feature.flag)]),
        element("td", { class: "prose" }, [feature.description]),
      ]);
    });
    const titles = columns.map((column) => {
      if (column.isProcessor) return upright(column.name);
      return upright(column.parent ? `${column.name} ← ${column.parent}` : column.name, "generation");
    });
    const headings = [heading("Feature"), ...titles, heading("In a feature string"), heading("Meaning")];
    return { table: tableOf({ "aria-label": "Features" }, headings, shown), count: `${shown.length} of ${rows.length} features` };
  }

  return /** @type {View} */ ({ legend: [ADDS, INHERITS, DROPS, OPTIONAL], draw });
})();
