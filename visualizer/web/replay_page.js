// The page of `ahc vis`.
import { find, readData } from "./dom.js";
import { Player } from "./player.js";
import { startTheme } from "./theme.js";

startTheme();
const player = new Player(find(document, "#stage", HTMLElement), readData("replay"));
document.addEventListener("keydown", (event) => player.handleKey(event));
