/**
 * Make an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** The same in SVG.
 * @param {string} tag @param {Record<string, string>} attributes @param {Node[]} children */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** The twin of partials/icon.html, or a picture with a name.
 * @param {string} name @param {string} [label] */
export function icon(name, label) {
  const role = label ? "img" : "presentation";
  const svg = shape("svg", { class: "icon", role }, shape("use", { href: `#icon-${name}` }));
  svg.ariaLabel = label ?? null;
  return svg;
}

/**
 * The element that the template promises is there.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function find(selector, root = document, kind) {
  const found = root.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks ${selector}`);
  return /** @type {Kind} */ (found);
}

/** @param {string} selector @param {ParentNode} [root] */
export function findAll(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** Which of these boxes holds a point, or -1. Far cheaper than asking the browser what is there.
 * @param {Element[]} boxes @param {{x: number, y: number}} point */
export function indexAt(boxes, { x, y }) {
  return boxes.findIndex((box) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    return left <= x && x < right && top <= y && y < bottom;
  });
}

/** Set a text only if it differs, so that a live region does not repeat itself.
 * @param {HTMLElement} field @param {string} text */
export function write(field, text) {
  if (field.textContent !== text) field.textContent = text;
}

/** The value of a Django `json_script`. @param {string} id @returns {any} */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** Add a stylesheet that the first screen has no need of.
 * @param {string} href @returns {Promise<boolean>} whether it came */
export function addStyles(href) {
  const link = document.head.appendChild(element("link", { rel: "stylesheet", href }));
  return new Promise((resolve) => {
    link.onload = () => resolve(true);
    link.onerror = () => resolve(false);
  });
}
