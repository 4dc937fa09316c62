// Makes elements. What is given as text stays text.
function fitted(made, classes, content) {
  if (classes.length) made.classList.add(...classes);
  const hasAttributes = content[0]?.constructor === Object;
  for (const [name, value] of Object.entries(hasAttributes ? content[0] : {})) {
    if (name.startsWith("on")) made[name] = value;
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  made.append(...nodes(content.slice(hasAttributes ? 1 : 0)));
  return made;
}

function nodes(content) {
  return content.flat(Infinity).filter((node) => node || node === 0);
}

/** `element("p.note", {id: "a"}, "text", [more])`. Attributes are optional, and false is left out. */
export function element(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fitted(document.createElement(tag), classes, content);
}

export function shape(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fitted(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, content);
}

/** The keyboard's focus stays on the same `data-key`, or else goes to `data-default`. */
export function redraw(parent, ...content) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...nodes(content));
  if (!focused) return;
  const same = parent.querySelector(`[data-key="${focused.dataset.key}"]`);
  (same ?? parent.querySelector("[data-default]"))?.focus({ preventScroll: true });
}

/** Makes a group of buttons one stop of the Tab key, inside which the arrows move. */
export function withArrows(group, columns = 1) {
  const buttons = [...group.querySelectorAll("button")];
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const enterAt = (stop) => {
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  };
  enterAt(group.querySelector("[data-default]") ?? buttons[0]);
  group.addEventListener("focusin", (event) => enterAt(event.target));
  group.addEventListener("keydown", (event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    buttons.at((buttons.indexOf(event.target) + steps[event.key]) % buttons.length).focus();
  });
  return group;
}
