import { byId } from "../shared/dom";
import { namedByAddress, showInAddress } from "./address";
import { offerCorrections } from "./arbiter";
import { drawChart } from "./chart";
import { closeSheet, onClick, openSheet } from "./elements";
import { showFace } from "./face";
import { offerOffline } from "./install";
import { claimGame, loadPreferences } from "./memory";
import { gameToContinue, offerEarlierGame } from "./opening";
import { listenForPresses } from "./presses";
import { startOver } from "./reset";
import { forBoth, MINUTE, SECOND } from "./rules/control";
import { type Game, newGame, type Setting } from "./rules/game";
import { offerFullScreen, offerOptions, stayAwake } from "./screen";
import { offerSettings, showUnreadable, showWarnings } from "./setup/dialog";
import { read } from "./setup/reading";
import { Signals } from "./signals";
import { Table } from "./table";
import { ignoreSecondTaps } from "./taps";
import { Timeline } from "./timeline";

const DEFAULT: Setting = {
  control: forBoth([{ base: 5 * MINUTE, increment: 3 * SECOND, delay: 0, moves: null }]),
  increment: "before",
  oneFigure: false,
  name: "",
  text: "5+3",
};

const hasServer = !document.body.classList.contains("alone");
const preferences = loadPreferences();
const timeline = new Timeline();
const named = namedByAddress();

async function firstGame(): Promise<Game> {
  const kept = gameToContinue(named);
  claimGame(kept?.id);
  if (kept) timeline.continueFrom(kept.anchor);
  if (kept && named) showInAddress(kept.game.setting);
  if (kept || !named) return kept?.game ?? newGame(DEFAULT);
  const { control, warnings } = await read(named.text, hasServer);
  showWarnings(warnings);
  return newGame({ ...named, control });
}

function start(game: Game): void {
  const table = new Table(game, timeline, new Signals(preferences));
  showFace(table);
  listenForPresses(table);
  offerSettings(table, hasServer);
  offerEarlierGame(table);
  offerCorrections(table);
  stayAwake(table);
  onClick("reset", () => startOver(table, table.game.setting));
  onClick("open-chart", () => {
    drawChart(table.game);
    openSheet("chart");
  });
  table.watch(() => table.isRunning && showWarnings([]));
  table.store();
  table.refresh();
  byId("clock").hidden = false;
}

ignoreSecondTaps();
offerOptions(preferences);
offerFullScreen();
for (const closer of document.querySelectorAll("[data-close]")) {
  closer.addEventListener("click", () => closeSheet(closer.closest("dialog")));
}
firstGame().then(start, (problem) => {
  start(newGame(DEFAULT));
  showInAddress(DEFAULT);
  showUnreadable(named?.text ?? "", problem);
});
if (hasServer) offerOffline();
