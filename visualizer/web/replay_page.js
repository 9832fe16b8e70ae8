// The page of `ahc vis`.
import { find, readData } from "./dom.js";
import { Player } from "./player.js";
import { withoutWeb } from "./replay.js";

/** @param {import("./replay.js").Replay} replay */
function play(replay) {
  const player = new Player(find(document, "#stage", HTMLElement), replay, (reason) => {
    player.close();
    play(withoutWeb(replay, reason));
  });
}

play(readData("replay"));
