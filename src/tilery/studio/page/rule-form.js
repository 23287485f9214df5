/** The controls for the board's size and the rule. Those of the rule are named after their options. */

import { setText } from "../../render/player/elements.js";
import { DECLARED } from "./declarations.js";
import { button, capitalised, find, make, part } from "./dom.js";
import { BLANK, MAX_SIDE, cleared, resized, same, shapeOf, tidied } from "./drawing.js";
import { PRESETS } from "./presets.js";
import { recall, rememberInTab } from "./storage.js";

/** @import { RuleField } from "./declarations.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { DrawingHistory } from "./history.js" */

const NARROW_LETTERS = 10; // A control that shows longer text than this is made wider.

export class RuleForm {
  #form = find("rule", HTMLFormElement);
  #preset = find("preset", HTMLSelectElement);
  #controls;

  /** @param {DrawingHistory} drawings */
  constructor(drawings) {
    // The first option is always in view, and the others are under "More rules".
    const [first, ...others] = DECLARED.rule;
    button("more").before(labelledControl(first));
    part("more-fields").append(...others.filter(({ type }) => type !== "bool").map(labelledControl));
    part("switches").prepend(...others.filter(({ type }) => type === "bool").map(labelledControl));
    this.#controls = /** @type {HTMLInputElement[]} */ ([...this.#form.querySelectorAll("[name]")]);

    const options = Object.keys(PRESETS).map((name) => make("option", {}, name));
    this.#preset.append(make("option", { value: "", hidden: true }, "Your own"), ...options);
    this.#preset.onchange = () => drawings.replace(PRESETS[this.#preset.value]);
    for (const control of this.#controls) {
      control.onchange = () => {
        const [before, after] = [drawings.drawing, changed(drawings.drawing, control)];
        // A change of the board may cut marks off. The drawing that had them then stays among the earlier work.
        if (markCount(tidied(after)) < markCount(before)) drawings.replace(after);
        else drawings.edit(after);
        this.show(drawings.drawing);
      };
    }
    this.#form.onsubmit = (event) => event.preventDefault();
    /** @param {boolean} open */
    const unfold = (open) => {
      part("more-rules").hidden = !open;
      button("more").ariaExpanded = String(open);
      rememberInTab("more-rules", open);
    };
    button("more").onclick = () => unfold(Boolean(part("more-rules").hidden));
    unfold(Boolean(recall("more-rules")));
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    const [rows, cols] = shapeOf(drawing);
    /** @type {Record<string, string | number | boolean>} */
    const values = { ...drawing.rule, rows, cols, whole: drawing.whole };
    for (const control of this.#controls) {
      if (control.type === "checkbox") control.checked = Boolean(values[control.name]);
      else control.value = String(values[control.name] ?? "");
    }
    this.#preset.value = Object.keys(PRESETS).find((name) => same(PRESETS[name], cleared(drawing))) ?? "";
    // The button counts the rules that are set under it, since they may be hidden.
    const folded = this.#controls.filter(
      (control) => part("more-rules").contains(control) && values[control.name],
    );
    setText(button("more"), folded.length ? `More rules (${folded.length})` : "More rules");
  }
}

/** @param {Drawing} drawing */
const markCount = ({ cells, wall, no_wall }) =>
  wall.length + no_wall.length + cells.flat().filter((value) => value !== BLANK).length;

/**
 * A checkbox for a switch, a menu for a fixed list of values, or else a text field.
 * @param {RuleField} field
 */
function labelledControl({ name, label, help, usual, type, example, choices }) {
  if (type === "bool") {
    const text = `${label}: ${help.charAt(0).toLowerCase()}${help.slice(1).replace(/\.$/, "")}`;
    return make("label", { className: "check" }, make("input", { name, type: "checkbox" }), text);
  }
  if (Object.keys(choices).length) {
    const unset = usual || "none";
    const entries = [["", unset], ...Object.entries(choices).filter(([value]) => value !== unset)];
    const options = entries.map(([value, text]) => new Option(capitalised(text), value));
    const className = entries.some(([, text]) => text.length > NARROW_LETTERS) ? "wide" : "";
    return make("label", { className }, label, make("select", { name }, ...options));
  }
  const placeholder = (usual || "any") + (example && `, or ${example}`);
  const input = make("input", { name, placeholder, spellcheck: false, autocapitalize: "off" });
  return make("label", { className: placeholder.length > NARROW_LETTERS ? "wide" : "" }, label, input);
}

/**
 * The drawing after a change to one control.
 * @param {Drawing} drawing
 * @param {HTMLInputElement} control
 * @returns {Drawing}
 */
function changed(drawing, { name, type, value, checked }) {
  const [rows, cols] = shapeOf(drawing);
  if (type === "number") {
    const side = Math.min(Math.max(Math.round(Number(value)), 1), MAX_SIDE);
    return value ? resized(drawing, name === "rows" ? side : rows, name === "cols" ? side : cols) : drawing;
  }
  if (name === "whole") return { ...drawing, whole: checked };
  const text = value.replace(/\s/g, " ").trim();
  // Text that is not a number is sent as it is, so that the server says what is wrong with it.
  const isNumber =
    DECLARED.rule.some((field) => field.name === name && field.type !== "str") && /^[\d.]+$/.test(text);
  const rule = { ...drawing.rule, [name]: type === "checkbox" ? checked : isNumber ? Number(text) : text };
  if (rule[name] === false || rule[name] === "") delete rule[name];
  return { ...drawing, rule };
}
