/** Joins the parts of the page. A change to the drawing starts a survey, and each piece of news redraws. */

import { Answer } from "./answer.js";
import { Board } from "./board.js";
import { part } from "./dom.js";
import { shapeOf } from "./drawing.js";
import { Gallery } from "./gallery.js";
import { Maker } from "./maker.js";
import { Play } from "./play.js";
import { Reader } from "./reader.js";
import { RuleForm } from "./rule-form.js";
import { Saver } from "./saver.js";
import { Sketch } from "./sketch.js";
import { Survey } from "./survey.js";
import { Tools } from "./tools.js";

/** @import { Subject } from "./saver.js" */

const sketch = new Sketch();
const survey = new Survey();
const board = new Board();
const tools = new Tools(sketch, board);
const ruleForm = new RuleForm(sketch);
const answer = new Answer(sketch, survey);
const gallery = new Gallery(sketch, survey);
const saver = new Saver(part("draw-saver"), ["png", "svg", "pdf", "json"]);
const maker = new Maker();
const reader = new Reader(sketch);
const play = new Play();

function show() {
  board.show(sketch.drawing, survey, gallery.open);
  tools.show(!gallery.open);
  answer.show();
  gallery.show();
  maker.show(sketch.drawing, gallery.open);
  saver.show(subject());
}

/**
 * What there is to save: the open tiling, or else the heat map.
 * @returns {Subject}
 */
function subject() {
  const [{ drawing }, { heat, samples, command }] = [sketch, survey.found];
  if (gallery.open) {
    const [{ rank, seed }, commands] = [gallery.open, { Tiling: gallery.open.command }];
    return { title: "Save this tiling", job: "tiling-file", request: { drawing, rank, seed }, commands };
  }
  return {
    title: "Save the heat map",
    remark: heat?.draws ? "Only an exact heat map can be saved. A sample can, once it is open." : "",
    job: "heat-file",
    request: heat?.command ? { drawing } : undefined,
    commands: { Count: command, Samples: samples?.command, Heat: heat?.command },
  };
}

let question = "";
sketch.onChange = (settled) => {
  gallery.close();
  if (!settled) return survey.forget();
  ruleForm.show(sketch.drawing);
  // A choice of approximate draws lasts while one draws. Another board or rule may be within reach.
  const next = JSON.stringify([shapeOf(sketch.drawing), sketch.drawing.rule]);
  survey.switchMethod(sketch.drawing, survey.tableless && next === question);
  question = next;
};
survey.onChange = gallery.onChange = show;
survey.onProgress = () => answer.show();
maker.onMade = reader.onPuzzle = (puzzle) => play.start(puzzle);
reader.onDrawing = () => play.show(false);

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof HTMLInputElement || document.querySelector("dialog[open]");
  const key = event.key.toLowerCase();
  if (typing || part("draw").hidden || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) sketch.redo();
  else sketch.undo();
});

sketch.onChange(true);
