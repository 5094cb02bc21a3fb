// Keeps the screen on while a game is under way.

import { keepAwake } from "../wake-lock.js";
import { isOver, whenDrawn } from "./page.js";

const release = keepAwake(() => !isOver());
whenDrawn(() => isOver() && release());
