// How the clock sits on the device: which way round, how large, and awake.
import { keepAwakeWhile } from "../shared/awake";
import { byId, toast } from "../shared/dom";
import { onClick, openSheet } from "./elements";
import { changePreferences, type Preferences } from "./memory";
import type { Table } from "./table";

export function offerOptions(preferences: Preferences): void {
  const wide = matchMedia("(orientation: landscape)");
  const arrange = () => {
    const { layout, faceToFace, whiteIsFar } = preferences;
    const { classList } = byId("clock");
    classList.toggle("beside", layout === "beside" || (layout === "auto" && wide.matches && !faceToFace));
    classList.toggle("face-to-face", faceToFace);
    byId("white").classList.toggle("far", whiteIsFar);
    byId("black").classList.toggle("far", !whiteIsFar);
    byId("face-to-face").setAttribute("aria-pressed", String(faceToFace));
  };
  const set = (change: Partial<Preferences>) => {
    changePreferences(preferences, change);
    arrange();
  };
  wide.addEventListener("change", arrange);
  arrange();

  onClick("face-to-face", () => set({ faceToFace: !preferences.faceToFace }));
  onClick("swap", () => set({ whiteIsFar: !preferences.whiteIsFar }));
  onClick("toss", () => {
    set({ whiteIsFar: Math.random() < 0.5 });
    const places = byId("clock").classList.contains("beside") ? ["right", "left"] : ["bottom", "top"];
    toast(`The toss gives White to the player at the ${places[Number(preferences.whiteIsFar)]}.`);
  });
  onClick("open-options", () => openSheet("options"));
  for (const name of ["pressSound", "lowWarning", "vibration"] as const) {
    const box = byId<HTMLInputElement>(name);
    box.checked = preferences[name];
    box.addEventListener("change", () => set({ [name]: box.checked }));
  }
  byId("no-vibration").hidden = "vibrate" in navigator;
  const layout = byId<HTMLSelectElement>("layout");
  layout.value = preferences.layout;
  layout.addEventListener("change", () => set({ layout: layout.value }));
}

/** Where the browser has no full screen, as on an iPhone, the page at least drops its own heading. */
export function offerFullScreen(): void {
  const root: HTMLElement & { webkitRequestFullscreen?: () => undefined } = document.documentElement;
  const page: Document & { webkitExitFullscreen?: () => void; webkitFullscreenElement?: Element } = document;
  const isFull = () => Boolean(page.fullscreenElement ?? page.webkitFullscreenElement);
  const show = (full: boolean) => {
    document.body.classList.toggle("full", full);
    byId("full-screen").setAttribute("aria-pressed", String(full));
  };
  const explain = () => toast("This browser has no full screen. Add the clock to the Home Screen to hide its bars.");
  onClick("full-screen", () => {
    const full = !document.body.classList.contains("full");
    const request = root.requestFullscreen ?? root.webkitRequestFullscreen;
    show(full);
    if (full && request) request.call(root)?.catch(explain);
    else if (full) explain();
    else if (isFull()) (page.exitFullscreen ?? page.webkitExitFullscreen).call(page);
  });
  for (const event of ["fullscreenchange", "webkitfullscreenchange"])
    page.addEventListener(event, () => show(isFull()));
}

export function stayAwake(table: Table): void {
  const showRisk = (safe: boolean) => {
    byId("may-sleep").hidden = safe;
  };
  showRisk("wakeLock" in navigator);
  const update = keepAwakeWhile(() => table.isRunning, showRisk);
  let wasRunning = table.isRunning;
  table.watch(() => {
    if (wasRunning !== table.isRunning) update();
    wasRunning = table.isRunning;
  });
}
