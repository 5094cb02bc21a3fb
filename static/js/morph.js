// Makes an element match new HTML while keeping its nodes, so that an update neither
// swallows a tap in progress nor moves the focus.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(node, wanted) {
  if (node.nodeName !== wanted.nodeName) return node.replaceWith(wanted);
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node.isEqualNode(wanted)) return;
  for (const name of node.getAttributeNames()) {
    // Whether something is unfolded is the user's choice.
    if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, [...wanted.childNodes]);
}

function morphChildren(parent, children) {
  children.forEach((wanted, index) => {
    const here = parent.childNodes[index] || null;
    // An element with an id stays itself: a button under a finger never takes on another's meaning.
    const match = wanted.id
      ? [...parent.children].find((child) => child.id === wanted.id)
      : here && !here.id && here;
    if (match !== here || !match) parent.insertBefore(match || wanted, here);
    if (match) morph(match, wanted);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}
