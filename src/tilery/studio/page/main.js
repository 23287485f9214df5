/** Joins the parts of the page. A change to the drawing asks for its results, and each answer redraws. */

import { guardDoubleClicks } from "../../render/player/double-clicks.js";
import { isForControl, takesText } from "../../render/player/elements.js";
import { Answer } from "./answer.js";
import { Board } from "./board.js";
import { part } from "./dom.js";
import { plainOf } from "./drawing.js";
import { EarlierDialog } from "./earlier-dialog.js";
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
const results = new Results(drawings.drawing);
const board = new Board();
const tools = new Tools(drawings, board);
const ruleForm = new RuleForm(drawings);
const answer = new Answer(drawings, results);
const gallery = new Gallery(drawings, results);
const saver = new Saver(part("draw-saver"), ["png", "svg", "pdf", "json"]);
const maker = new Maker(drawings.drawing);
const reader = new Reader(drawings);
const earlier = new EarlierDialog();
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
    const { rank, plainRank, seed, place = 1 } = gallery.open;
    return {
      title: "Save this tiling",
      remark: place > 1 ? `It is the last of the ${place} that the command draws.` : "",
      job: "tiling-file",
      request: plainRank ? { drawing: plainOf(drawing), rank: plainRank } : { drawing, rank, seed, place },
      commands: { Tiling: gallery.open.command },
    };
  }
  const commands = { Samples: samples?.command };
  return {
    title: "Save the heat map",
    remark: results.heat?.draws ? "Only an exact heat map can be saved. A sample can, once it is open." : "",
    job: "heat-file",
    request: heat?.command ? { drawing } : undefined,
    commands: results.tableless ? commands : { Count: command, ...commands, Heat: heat?.command },
  };
}

/**
 * Hands a key to the part of the page that is showing, wherever the focus is.
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether it was used.
 */
function typed(event) {
  if (play.showing) return play.typed(event);
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey)) {
    return board.viewport.typed(event) || (gallery.open ? gallery : tools).typed(event);
  }
  if (key === "y" || (key === "z" && event.shiftKey)) drawings.redo();
  else if (key === "z") drawings.undo();
  return key === "y" || key === "z";
}

drawings.onChange = (settled) => {
  gallery.close();
  if (settled) ruleForm.show(drawings.drawing);
  results.follow(drawings.drawing, settled);
};
results.onChange = gallery.onChange = show;
results.onProgress = () => answer.show();
maker.onMade = (puzzle) => (play.showing ? play.announce(puzzle) : play.start(puzzle));
reader.onOpen = earlier.onOpen = ({ drawing, puzzle }) => {
  if (puzzle) return play.start(puzzle);
  drawings.replace(drawing);
  play.show(false);
};
play.onPaste = (event) => reader.pasted(event);
document.addEventListener("paste", play.onPaste);
document.addEventListener("keydown", (event) => {
  if (!document.querySelector("dialog[open]") && !isForControl(event) && typed(event)) event.preventDefault();
});
// Safari leaves the focus in a field when a button is tapped. What was typed there must count before the button.
document.addEventListener(
  "click",
  ({ target }) => {
    const field = /** @type {HTMLElement} */ (document.activeElement);
    if (takesText(field) && target instanceof Element && target.closest("button")) field.blur();
  },
  { capture: true },
);
guardDoubleClicks();

ruleForm.show(drawings.drawing);
results.begin();
