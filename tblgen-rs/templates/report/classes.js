// The register classes as a tree, in which each stands under its smallest superclass.

/**
 * @typedef {object} RegisterClass
 * @property {string} name
 * @property {number} size
 * @property {number} count
 * @property {string[]} members
 * @property {?string} bank
 * @property {boolean} isAllocatable
 * @property {?string} place None if it is inferred.
 * @property {number[]} subclasses Those that are within no other of its subclasses.
 * @property {{name: string, on: string}[]} variants
 */

const classesView = (() => {
  const { classes } = data;
  const below = (/** @type {RegisterClass} */ own) => own.subclasses.map((at) => classes[at]);
  const parents = new Map(classes.map((own) => [own, classes.filter((other) => below(other).includes(own))]));
  const above = (/** @type {RegisterClass} */ own) => parents.get(own) ?? [];

  /** All that `next` leads to from `own`. @param {RegisterClass} own @param {typeof above} next */
  function reach(own, next) {
    const found = new Set(next(own));
    for (const each of found) next(each).forEach((further) => found.add(further));
    return [...found];
  }
  const ancestors = new Map(classes.map((own) => [own, reach(own, above)]));

  /** @param {RegisterClass} a @param {RegisterClass} b */
  const inOrder = (a, b) => a.size - b.size || a.name.localeCompare(b.name, "en", { numeric: true });

  function draw() {
    const isNamed = nameFilter();
    const shown = classes.filter((own) => isNamed(own.name) && (own.place || byId("inferred").checked)).sort(inOrder);
    // Its superclasses among those shown that hold no other of them, the smallest first.
    const nearest = new Map(shown.map((own) => {
      const all = (ancestors.get(own) ?? []).filter((other) => shown.includes(other));
      const least = all.filter((other) => !all.some((each) => ancestors.get(each)?.includes(other)));
      return [own, least.sort((a, b) => a.count - b.count || inOrder(a, b))];
    }));
    const children = groupBy(shown, (own) => nearest.get(own)?.[0]);
    /** @type {(own: RegisterClass, depth: number) => HTMLElement[]} */
    const rows = (own, depth) => [
      element("tr", {}, [
        element("th", { scope: "row", "data-key": own.name, class: depth > 0 ? "nested" : null, style: `--depth: ${depth}` },
          [own.name, faint(own.place ? null : " inferred")]),
        element("td", { class: "number" }, [String(own.size)]),
        element("td", { class: "number" }, [String(own.count)]),
        element("td", {}, [own.bank]),
        element("td", {}, [own.isAllocatable ? "yes" : "no"]),
        element("td", {}, [code((nearest.get(own) ?? []).map((other) => other.name).join(", "))]),
      ]),
      ...(children.get(own) ?? []).flatMap((child) => rows(child, depth + 1)),
    ];
    const headings = ["Class", "Bits", "Members", "Bank", "Allocatable", "Directly within"].map(heading);
    const roots = (children.get(undefined) ?? []).flatMap((root) => rows(root, 0));
    const table = tableOf({ role: "grid", class: "tree", "aria-label": "Register classes" }, headings, roots);
    return { table, count: `${shown.length} of ${classes.length} classes` };
  }

  /** @param {string} name */
  const link = (name) => element("button", { "data-key": name }, [name]);

  /** @param {string} title @param {Child[][]} items @returns {Child[]} */
  const section = (title, items) =>
    items.length > 0 ? [element("h3", {}, [title]), element("ul", {}, items.map((item) => element("li", {}, item)))] : [];

  function details() {
    const own = classes.find(({ name }) => name === state.chosen);
    if (!own) return [element("p", { class: "faint" }, ["Choose a class to see its members, and all its subclasses and superclasses."])];
    const links = (/** @type {RegisterClass[]} */ all) =>
      [...all].sort(inOrder).map((each) => [link(each.name), faint(each.place ? null : " inferred")]);
    return [
      element("h2", {}, [own.name]),
      element("p", {}, [faint(own.place ?? "inferred")]),
      ...section(`Members: ${own.count}, of ${own.size} bits`, own.members.map((run) => [code(run)])),
      ...section("Gives way to", own.variants.map(({ name, on }) => [link(name), faint(` on ${on || "no processor"}`)])),
      ...section("Superclasses", links(ancestors.get(own) ?? [])),
      ...section("Subclasses", links(reach(own, below))),
    ];
  }

  return /** @type {View} */ ({ legend: [], draw, details });
})();
