/** The controls for the board's size and the rule. Those of the rule are named after their options. */

import { button, find, make, part, setText } from "./dom.js";
import { MAX_SIDE, cleared, resized, shapeOf } from "./drawing.js";
import { PRESETS } from "./presets.js";
import { same } from "./sketch.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Sketch } from "./sketch.js" */

export class RuleForm {
  #form = find("rule", HTMLFormElement);
  #preset = find("preset", HTMLSelectElement);
  #controls = /** @type {HTMLInputElement[]} */ ([...this.#form.querySelectorAll("[name]")]);

  /** @param {Sketch} sketch */
  constructor(sketch) {
    const options = Object.keys(PRESETS).map((name) => make("option", {}, name));
    this.#preset.append(make("option", { value: "", hidden: true }, "Your own"), ...options);
    this.#preset.onchange = () => sketch.commit(PRESETS[this.#preset.value]);
    for (const control of this.#controls) {
      control.onchange = () => {
        sketch.commit(changed(sketch.drawing, control));
        this.show(sketch.drawing);
      };
    }
    this.#form.onsubmit = (event) => event.preventDefault();
    button("more").onclick = () => {
      part("more-rules").hidden = !part("more-rules").hidden;
      button("more").ariaExpanded = String(!part("more-rules").hidden);
    };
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
    // A rule that is folded away still shows that it is there.
    const folded = this.#controls.filter(
      (control) => part("more-rules").contains(control) && values[control.name],
    );
    setText(button("more"), folded.length ? `More rules (${folded.length})` : "More rules");
  }
}

/**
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
  const rule = { ...drawing.rule, [name]: type === "checkbox" ? checked : value.replace(/\s/g, " ").trim() };
  if (!rule[name]) delete rule[name];
  return { ...drawing, rule };
}
