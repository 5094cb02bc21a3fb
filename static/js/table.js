// The one script of every table, so that a browser fetches it once. What only some tables have is in the same
// file, and starts only where its element is.

import "./table/explain.js";
import "./table/main.js";
import "./table/ending.js";
import "./casual.js";

const has = (selector) => document.querySelector(selector);

if (has("#table[data-now]")) import("./table/clock.js");
if (has("#bank")) import("./table/ask.js");
if (has("#chat")) import("./table/chat.js");
if (has("#notices")) import("./reminders/table.js");
if (has("#midnight")) import("./daily.js");
if (has("#rival")) import("./challenge.js");
if (has("#following")) import("./event/table.js");
if (has("#hint")) import("./study/hint.js");
