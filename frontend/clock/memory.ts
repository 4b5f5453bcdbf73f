// What the clock keeps on this device. None of it is sent anywhere.
import type { Game, Setting } from "./game";
import type { Anchor } from "./timeline";

// A change to a stored shape needs a new key.
const GAME_KEY = "flagfall-clock-game-1";
const PREFERENCES_KEY = "flagfall-clock-preferences-1";

const DEFAULTS = {
  faceToFace: false,
  whiteIsFar: false,
  layout: "auto",
  pressSound: false,
  lowWarning: false,
  vibration: false,
  saved: [] as Setting[],
};
export type Preferences = typeof DEFAULTS;

export interface Kept {
  game: Game;
  anchor: Anchor;
}

type Place = "sessionStorage" | "localStorage";

function load<T>(place: Place, key: string): T | undefined {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function store(place: Place, key: string, value: unknown): boolean {
  try {
    window[place].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const loadPreferences = (): Preferences => ({ ...DEFAULTS, ...load("localStorage", PREFERENCES_KEY) });
export const storePreferences = (preferences: Preferences) => store("localStorage", PREFERENCES_KEY, preferences);

/** This tab's own game comes first, so that two tabs can be two clocks; then the one that outlives a closed app. */
export function loadGames(): Kept[] {
  const found = [load<Kept>("sessionStorage", GAME_KEY), load<Kept>("localStorage", GAME_KEY)];
  return found.filter((kept): kept is Kept => Boolean(kept?.anchor && kept.game?.state?.time && kept.game.setting));
}

/** Answers whether a reload would find it. */
export function storeGame(kept: Kept, forDevice: boolean): boolean {
  if (forDevice) store("localStorage", GAME_KEY, kept);
  return store("sessionStorage", GAME_KEY, kept);
}
