/** Joins the parts of the page. A change to the drawing asks for its results, and each answer redraws. */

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
import { DrawingHistory } from "./history.js";
import { Results } from "./results.js";
import { Tools } from "./tools.js";

/** @import { Subject } from "./saver.js" */

const drawings = new DrawingHistory();
const results = new Results();
const board = new Board();
const tools = new Tools(drawings, board);
const ruleForm = new RuleForm(drawings);
const answer = new Answer(drawings, results);
const gallery = new Gallery(drawings, results);
const saver = new Saver(part("draw-saver"), ["png", "svg", "pdf", "json"]);
const maker = new Maker();
const reader = new Reader(drawings);
const play = new Play();

function show() {
  board.show(drawings.drawing, results, gallery.open);
  tools.show(!gallery.open);
  answer.show();
  gallery.show();
  maker.show(drawings.drawing, gallery.open);
  saver.show(subject());
}

/**
 * What there is to save: the open tiling, or else the heat map.
 * @returns {Subject}
 */
function subject() {
  const [{ drawing }, { heat, samples, command }] = [drawings, results.found];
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

let boardAndRule = "";
drawings.onChange = (settled) => {
  gallery.close();
  if (!settled) return results.forget();
  ruleForm.show(drawings.drawing);
  // Approximate draws stay chosen until the board or the rule changes, since a new one may be within reach.
  const next = JSON.stringify([shapeOf(drawings.drawing), drawings.drawing.rule]);
  results.switchMethod(drawings.drawing, results.tableless && next === boardAndRule);
  boardAndRule = next;
};
results.onChange = gallery.onChange = show;
results.onProgress = () => answer.show();
maker.onMade = reader.onPuzzle = (puzzle) => play.start(puzzle);
reader.onDrawing = () => play.show(false);

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof HTMLInputElement || document.querySelector("dialog[open]");
  const key = event.key.toLowerCase();
  if (typing || part("draw").hidden || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) drawings.redo();
  else drawings.undo();
});

drawings.onChange(true);
