import { keepAwakeWhile } from "../shared/awake";
import { startPage } from "../shared/page";

// A phone that sleeps while it waits would miss its next game.
const updateWakeLock = keepAwakeWhile(() => document.querySelector("[data-awake]") !== null);

/** Everybody is sent the same standings, so each page marks its own row. */
function markOwnRow(): void {
  const me = document.getElementById("standings")?.dataset.me;
  document.getElementById(`player-${me}`)?.classList.add("own");
}

markOwnRow();
startPage(() => {
  markOwnRow();
  updateWakeLock();
});
