/** The rules of jigsaw sudoku in the player. */

import { HOUSE_RULES } from "../../render/player/houses.js";
import { defineRules } from "../../render/player/kinds.js";

defineRules("jigsaw", HOUSE_RULES);
