// Passing news takes the status line's place, so that it covers nothing and moves nothing.

// Where several come at once, the earliest here is shown.
const PRECEDENCE = ["#problem", "#offline", "#connection", ".moment", ".glimpse", "#lesson", "#status"];

export function interject(element) {
  const later = PRECEDENCE.slice(PRECEDENCE.findIndex((kind) => element.matches(kind)) + 1);
  const next = [...document.querySelectorAll(".dock-head > *")].find((other) => other.matches(later.join()));
  element.classList.toggle("interjection", Boolean(next));
  next?.before(element);
  return element;
}
