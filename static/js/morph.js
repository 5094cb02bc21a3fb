// Makes an element match new HTML while keeping its nodes, so that an update neither
// swallows a tap in progress nor moves the focus.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// One pass of the parser for all. Each has a template of its own, in which even a table's cell can stand.
export function parseEach(htmls) {
  const { children } = parse(htmls.map((html) => `<template>${html}</template>`).join(""));
  return [...children].map(({ content }) => content.firstElementChild);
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
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}

function morphChildren(parent, wantedParent) {
  let here = parent.firstChild;
  for (let wanted = wantedParent.firstChild, next; wanted; wanted = next) {
    next = wanted.nextSibling;
    // An element with an id stays itself: a button under a finger never takes on another's meaning.
    const match = wanted.id
      ? [...parent.children].find((child) => child.id === wanted.id)
      : here && !here.id && here;
    if (match && match === here) here = here.nextSibling;
    else parent.insertBefore(match || wanted, here);
    if (match) morph(match, wanted);
  }
  while (here) {
    const extra = here;
    here = here.nextSibling;
    extra.remove();
  }
}
