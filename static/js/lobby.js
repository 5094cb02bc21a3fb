// An open table's page follows who comes. The screen stays on, to be scanned or to see the start.

import "./follow.js";
import { keepAwake } from "./wake-lock.js";

keepAwake();
