// Building and redrawing elements. A string only ever becomes a text node, so a name is never markup.

const SVG = "http://www.w3.org/2000/svg";
const XLINK = "http://www.w3.org/1999/xlink";
const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onload", "onerror"];

/**
 * An element, such as h("button.primary", {onclick: save}, "Save").
 * Attributes are optional. Null and false leave out an attribute or a child; `class` maps names to conditions.
 * @param {string} selector @param {...any} content @returns {HTMLElement}
 */
export function h(selector, ...content) {
  return build((tag) => document.createElement(tag), selector, content);
}

/** The same as h(), for drawings. */
export function svg(selector, ...content) {
  return build((tag) => document.createElementNS(SVG, tag), selector, content);
}

function build(create, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const attributes = content[0] && content[0].constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "class") classes.push(...Object.keys(value).filter((each) => value[each]));
    else if (HANDLERS.includes(name)) element[name] = value;
    else if (name.startsWith("xlink:")) element.setAttributeNS(XLINK, name, value);
    else if (name.startsWith("aria-") && value === false) element.setAttribute(name, "false");
    else if (isPresent(value)) element.setAttribute(name, value);
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const child of nodesOf(content)) element.appendChild(child);
  return element;
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}

function nodesOf(content) {
  if (Array.isArray(content)) return [].concat(...content.map(nodesOf));
  // An absent child leaves an empty text, so that its siblings keep their places from one drawing to the next.
  return [content instanceof Node ? content : document.createTextNode(isPresent(content) ? content : "")];
}

/**
 * Makes `parent` show `content`, keeping the elements that are already right.
 * The state changes while fingers are down: replacing a button would lose its tap, its focus and the scroll.
 * An element with a `data-key` is only ever reused for the same key, and one marked `data-autonomous`
 * is left to look after itself.
 */
export function patch(parent, content) {
  const wanted = nodesOf(content);
  wanted.forEach((fresh, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.appendChild(fresh);
    else if (kindOf(old) === kindOf(fresh)) update(old, fresh);
    else parent.replaceChild(fresh, old);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function kindOf(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : node.nodeName;
}

function update(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-autonomous")) return;
  for (const { name } of Array.from(old.attributes)) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value, namespaceURI } of Array.from(fresh.attributes)) {
    if (old.getAttribute(name) !== value) old.setAttributeNS(namespaceURI, name, value);
  }
  for (const name of HANDLERS) old[name] = fresh[name];
  const { value } = fresh;
  patch(old, Array.from(fresh.childNodes));
  // Once used, a control stops following its attributes. A list in focus may be open under someone's finger.
  if (old.matches("input[value], select:not(:focus)") && old.value !== value) old.value = value;
}
