// Describe the page with `h`, and `patch` changes only what differs, so that focus, typing and
// animations survive. Strings become text nodes and are never read as markup.

const SVG_TAGS = new Set(["svg", "path"]);
const LIVE_PROPERTIES = new Set(["value", "checked"]);
const drawnFrom = new WeakMap();

/**
 * `tag` may carry classes, as in "button.primary". Besides attributes and on… handlers, `props`
 * may have `class` (names and whether each applies), `vars` (CSS variables), `key` (a new key
 * makes a new element) and `mounted` (called once the element is on the page).
 */
export function h(tag, props, ...children) {
  const [name, ...classes] = tag.split(".");
  const optional = Object.keys(props?.class ?? {}).filter((each) => props.class[each]);
  const className = [...classes, ...optional].join(" ") || null;
  return { name, props: { ...props, class: className }, children: children.flat(Infinity) };
}

export function patch(parent, ...children) {
  const wanted = children.flat(Infinity);
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = fits(old, child) ? old : created(child);
    if (!old) parent.append(node);
    else if (old !== node) old.replaceWith(node);
    bringUpToDate(node, child);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function fits(node, child) {
  const was = node && drawnFrom.get(node);
  if (!child?.name) return node instanceof Text;
  return was?.name === child.name && was.props.key === child.props.key;
}

function created(child) {
  if (!child?.name) return new Text();
  if (!SVG_TAGS.has(child.name)) return document.createElement(child.name);
  return document.createElementNS("http://www.w3.org/2000/svg", child.name);
}

function bringUpToDate(node, child) {
  if (node instanceof Text) {
    // What is left out still takes a place, so that its siblings keep theirs.
    const text = child === false ? "" : String(child ?? "");
    if (node.data !== text) node.data = text;
    return;
  }
  const was = drawnFrom.get(node)?.props;
  drawnFrom.set(node, child);
  patch(node, child.children);
  for (const name of Object.keys({ ...was, ...child.props })) {
    setProp(node, name, child.props[name], was?.[name]);
  }
  if (!was) child.props.mounted?.(node);
}

function setProp(node, name, value, old) {
  if (name === "key" || name === "mounted") return;
  if (name === "vars") {
    for (const each of Object.keys({ ...old, ...value })) {
      if (value?.[each] !== old?.[each]) node.style.setProperty(`--${each}`, value?.[each] ?? "");
    }
  } else if (name.startsWith("on") || LIVE_PROPERTIES.has(name)) {
    if (node[name] !== value || value !== old) node[name] = value ?? null;
  } else if (value !== old) {
    const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
    if (isFlag) node.toggleAttribute(name, value);
    else if (value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}
