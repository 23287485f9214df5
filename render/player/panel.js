/** The text and the controls around the board. */

import { warningAbout } from "./advice.js";
import { byId, setText, setAvailable } from "./elements.js";
import { edgeBelow, edgeRightOf } from "./grid.js";
import { UNKNOWN, valueAt } from "./puzzle.js";

/** @import { Advice } from "./advice.js" */
/** @import { Game } from "./game.js" */
/** @import { Cell } from "./grid.js" */
/** @import { Session } from "./session.js" */

const MODES = /** @type {const} */ (["number", "pencil", "walls"]);
const COMMANDS = /** @type {const} */ (["erase", "undo", "redo", "restart", "check", "hint"]);

/** @param {Session} session */
export function listenToButtons(session) {
  for (const mode of MODES) byId(mode).addEventListener("click", () => session.setMode(mode));
  for (const command of COMMANDS) byId(command).addEventListener("click", () => session[command]());
}

/**
 * Shows everything that stays the same while one puzzle is played.
 * @param {Session} session
 */
export function showPuzzle(session) {
  const { collection, game } = session;
  const { puzzle } = game;
  const [rows, cols] = [puzzle.clues.length, puzzle.clues[0].length];
  const author = collection.author || puzzle.author;
  const names = [puzzle.section, puzzle.title, puzzle.name].filter((name) => name !== collection.title);
  const facts = [
    ...names,
    `${rows}×${cols}`,
    puzzle.grade,
    author && `by ${author}`.replaceAll(" ", "\u00a0"),
  ];
  setText(byId("title"), collection.title);
  setText(byId("about"), facts.filter(Boolean).join("\u00a0· "));
  setText(byId("rules"), puzzle.rules);
  setText(byId("kind-help"), game.rules.help ?? "");
  byId("kind-help").hidden = !game.rules.help;
  setText(byId("warning"), warningAbout(puzzle));
  setText(byId("caption"), [collection.caption, puzzle.sectionText].filter(Boolean).join("\n\n"));
  byId("board").setAttribute("aria-label", `${puzzle.name}, ${rows} rows and ${cols} columns`);

  const keys = Array.from({ length: puzzle.largest }, (_, index) => {
    const key = document.createElement("button");
    const sign = game.rules.signs?.[index];
    key.value = String(index + 1);
    key.textContent = sign?.text ?? key.value;
    if (sign) key.ariaLabel = sign.name;
    key.addEventListener("click", () => session.enter(index + 1));
    return key;
  });
  byId("pad").replaceChildren(...keys);
  // The keys fill rows of even length. A long pad has longer rows, so that it stays near the board.
  const columns = Math.ceil(keys.length / Math.ceil(keys.length / (keys.length > 18 ? 7 : 6)));

  const player = byId("player");
  player.classList.toggle("with-walls", Boolean(game.rules.drawsWalls));
  player.classList.toggle("with-signs", Boolean(game.rules.signs));
  setText(byId("number"), game.rules.signs ? "Pen" : "Number");
  for (const [name, value] of Object.entries({ rows, cols, "pad-columns": columns })) {
    player.style.setProperty(`--${name}`, String(value));
  }
}

/** @param {Session} session */
export function showControls(session) {
  const { game, advice, cursor, solved } = session;
  byId("player").dataset.mode = session.mode;
  byId("player").classList.toggle("solved", solved);
  for (const mode of MODES) byId(mode).setAttribute("aria-pressed", String(mode === session.mode));
  setAvailable("undo", game.progress.moves.past.length > 0);
  setAvailable("redo", game.progress.moves.future.length > 0);
  setAvailable("restart", game.begun);
  setText(byId("hint"), advice?.follow ? "Apply" : "Hint");
  byId("hint").classList.toggle("primary", Boolean(advice?.follow));
  byId("not-saved").hidden = game.progress.saved;
  setText(byId("spoken"), cursor && !solved ? spokenCell(game, cursor) : "");
}

/**
 * @param {Advice | null} advice
 * @returns {boolean} Whether a new message is now showing.
 */
export function showMessage(advice) {
  const message = byId("message");
  const { heading = "", text = "", tone = "" } = advice ?? {};
  const words = heading && text ? ` ${text}` : text;
  if (message.textContent === heading + words) return false;
  message.className = advice ? `note ${tone}` : "";
  const strong = Object.assign(document.createElement("strong"), { textContent: heading });
  message.replaceChildren(...(advice ? [strong, words] : []));
  return Boolean(advice);
}

/**
 * Offers the lesson for the technique of the hint that is showing, if there is one.
 * @param {Session} session
 */
export function showLesson({ collection, game, advice, solved }) {
  const lesson = collection.lessons.find(
    ({ kind, technique }) => kind === game.puzzle.kind && technique === advice?.step?.technique,
  );
  byId("lesson").hidden = solved || !lesson;
  if (!lesson || byId("lesson-text").textContent === lesson.text) return;
  setText(byId("lesson-text"), lesson.text);
  setText(byId("lesson-reason"), lesson.reason ? `In this example: ${lesson.reason}` : "");
  byId("lesson-picture").hidden = !lesson.picture;
  const address = `data:image/svg+xml,${encodeURIComponent(lesson.picture ?? "")}`;
  byId("lesson-picture").setAttribute("src", address);
}

/**
 * A cell in words, for a screen reader.
 * @param {Game} game
 * @param {Cell} cell
 */
function spokenCell(game, cell) {
  const { clues, regions } = game.puzzle;
  const [[row, col], number, marks] = [cell, game.number(cell), game.marks(cell)];
  const sides = {
    above: edgeBelow([row - 1, col]),
    left: edgeRightOf([row, col - 1]),
    right: edgeRightOf(cell),
    below: edgeBelow(cell),
  };
  const walls = Object.entries(sides)
    .filter(([, edge]) => edge.every((each) => game.has(each)))
    .filter(([, edge]) => game.isDrawn(edge) || game.showsWall(edge))
    .map(([side]) => side);
  const blank = valueAt(clues, cell) === UNKNOWN ? "question mark" : "empty";
  const parts = [
    `Row ${row + 1}, column ${col + 1}: ${game.isClue(cell) ? "clue " : ""}${number ? game.nameOf(number) : blank}`,
    !number && marks.length && `pencil marks ${marks.map((mark) => game.nameOf(mark)).join(", ")}`,
    regions && `region ${valueAt(regions, cell) + 1}`,
    game.rules.describe?.(game.puzzle, cell),
    walls.length && `walls ${walls.join(", ")}`,
  ];
  return parts.filter(Boolean).join("; ");
}
