import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { birds } from "./birds.js";
import { furry } from "./furry.js";
import { others } from "./others.js";

/** One file for each house player, named by its id. */
export function writeAvatars(folder) {
  mkdirSync(folder, { recursive: true });
  for (const [animal, shapes] of Object.entries({ ...furry, ...birds, ...others })) {
    const pen = 'stroke-linecap="round" stroke-linejoin="round"';
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-32 0 64 64" ${pen}>${shapes.join("")}</svg>`;
    writeFileSync(join(folder, `house-${animal}.svg`), svg);
  }
}
