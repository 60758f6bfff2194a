(function misfits() {
  // All words, controls and cards on a page that overlap, are cut off or are too small to read.
  const CONTROLS = "button, .button, input, select, .cell, .card svg, .overlay, .row-bars";
  /** What is meant to lie over the rest of the page. */
  const LAYERS = "dialog, .overlay, .toasts, .deuces, .timeline, .sketch";
  const SLACK_PX = 1.5;
  /** A phone on its side, with the browser's bars showing, has no room for more than 10. */
  const SMALLEST_TYPE_PX = innerHeight < 300 ? 10 : 11;

  const shows = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(".chart, option, noscript") &&
    lineage(element).every((each) => getComputedStyle(each).clipPath !== "inset(50%)");

  function lineage(element) {
    return element === document.body ? [] : [element, ...lineage(element.parentElement)];
  }

  function* things() {
    for (const element of [...document.querySelectorAll(CONTROLS)].filter(shows)) {
      const name = `<${element.localName} class="${element.classList}">`;
      yield {
        name,
        element,
        parent: element.parentElement,
        ...element.getBoundingClientRect().toJSON(),
      };
    }
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      const element = text.parentElement;
      if (!text.data.trim() || !shows(element)) continue;
      const range = new Range();
      range.selectNode(text);
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        const blank = height / 6; // A font's box is taller than its letters.
        const box = { left, right, top: top + blank, bottom: bottom - blank };
        if (height) yield { name: `“${text.data.trim()}”`, element, parent: element, ...box };
      }
    }
  }

  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK_PX && box.bottom - box.top > SLACK_PX;
  const leaves = (box, frame) =>
    Object.entries(common(box, frame)).some(([side, at]) => Math.abs(at - box[side]) > SLACK_PX);

  const faults = new Set();

  /** Whether any of it is in sight. What scrolls or ends in an ellipsis is shortened on purpose. */
  function clip(thing) {
    for (const holder of lineage(thing.parent)) {
      const { overflowX, textOverflow, position } = getComputedStyle(holder);
      const frame = holder.getBoundingClientRect();
      if (overflowX === "auto" || textOverflow === "ellipsis") {
        Object.assign(thing, common(thing, frame));
        if (!hasArea(thing)) return false;
      } else if (overflowX === "hidden" || holder.matches(".button, .card, .panel, .stat, .rivals li")) {
        if (leaves(thing, frame)) faults.add(`${thing.name} leaves its box`);
      }
      if (position === "fixed") break;
    }
    const page = { left: 0, right: innerWidth, top: -scrollY, bottom: Infinity };
    if (leaves(thing, page)) faults.add(`${thing.name} leaves the window`);
    return true;
  }

  const seen = [...things()].filter(clip);
  for (const { name, element, parent } of seen) {
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    // What is printed on a card goes by the card's size.
    const isText = element === parent && !element.closest(".card, .cell");
    if (isText && size < SMALLEST_TYPE_PX) faults.add(`${name} is only ${size} px`);
  }
  for (const thing of seen) thing.layer = thing.parent.closest(LAYERS);
  for (const [index, a] of seen.entries()) {
    for (const b of seen.slice(index + 1)) {
      if (a.layer !== b.layer || a.element === b.element || !hasArea(common(a, b))) continue;
      const nested = a.element.contains(b.element) && a.element !== a.parent;
      const coversCards = [a, b].some(({ element }) => element.matches(".overlay")) &&
        [a, b].some(({ element }) => element.closest(".cell"));
      const isLabelled = a.element.closest(".variant")?.contains(b.element); // Inside its menu.
      if (!nested && !coversCards && !isLabelled) faults.add(`${a.name} overlaps ${b.name}`);
    }
  }
  return [...faults];
})();
