// Finds elements for other_browsers.py, by the roles and names that the two pages use.

const ROLES = {
  button: "button",
  combobox: "select",
  textbox: "textarea, input:not([type])",
  checkbox: "input[type=checkbox]",
  heading: "h1, h2",
  dialog: "dialog",
};

function isShown(element) {
  const { visibility } = element.ownerDocument.defaultView.getComputedStyle(element);
  return element.getClientRects().length > 0 && visibility === "visible";
}

function nameOf(element) {
  const label = element.labels?.[0];
  const parts = [...(label ?? element).childNodes].filter(
    (node) => node !== element && node.localName !== "svg",
  );
  const text = element.getAttribute("aria-label") ?? parts.map((node) => node.textContent).join(" ");
  return text.replace(/\s+/g, " ").trim();
}

export function findElements(steps) {
  let found = [document];
  for (const [kind, first, second] of steps) {
    const inside = (selector) => found.flatMap((each) => [...each.querySelectorAll(selector)]);
    const named = (pattern) => (element) => !pattern || new RegExp(pattern).test(nameOf(element));
    const hasText = (element) => new RegExp(first).test(element.textContent.replace(/\s+/g, " "));
    found = {
      css: () =>
        inside(first.replace(":visible", "")).filter((each) => !first.includes(":visible") || isShown(each)),
      frame: () => found.map((frame) => frame.contentDocument),
      nth: () => found.slice(first, first + 1),
      role: () =>
        inside(ROLES[first] ?? `[role=${first}]`).filter((each) => isShown(each) && named(second)(each)),
      label: () => inside("input, select, textarea").filter(named(first)),
      text: () =>
        inside("body :not(script)").filter((each) => hasText(each) && ![...each.children].some(hasText)),
    }[kind]();
  }
  return found;
}

export function boxInWindow(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const frame = element.ownerDocument.defaultView.frameElement?.getBoundingClientRect() ?? { x: 0, y: 0 };
  return { x: x + frame.x, y: y + frame.y, width, height };
}
