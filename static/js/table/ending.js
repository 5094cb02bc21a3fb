// Once the game is over: fetches its story, and offers a picture of the result.

import { morph, parse } from "../morph.js";
import { find, onNew, whenDrawn } from "./page.js";

const ASK_AGAIN_MS = 2000;
const MOST_TRIES = 30;
let begun = false;

// The coach may need a while, so the story can come without its line on luck at first.
async function tell(story, tries) {
  let whole = false;
  try {
    const response = await fetch(story.dataset.url, { headers: { Accept: "application/json" } });
    if (response.status >= 400 && response.status < 500) return;
    const answer = await response.json();
    const wanted = story.cloneNode();
    wanted.append(parse(answer.html));
    morph(story, wanted);
    whole = answer.whole;
  } catch {
    // The network or the server is away: ask again.
  }
  if (!whole && tries < MOST_TRIES) setTimeout(tell, ASK_AGAIN_MS, story, tries + 1);
}

// Whoever has asked for a rematch is taken to it.
onNew(() => find("#rematch [data-asked]")?.href, () => find("#rematch [data-asked]").click());

whenDrawn(() => {
  if (begun || find("#result[hidden]")) return;
  begun = true;
  if (find("#story")) tell(find("#story"), 1);
  import("./picture.js");
});
