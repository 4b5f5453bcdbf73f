// What the avatars are made of. x runs from -32 to 32, so that a face mirrors about 0, and y from 0 to 64.
// Pages crop the square to a circle.

export const INK = "#2b2420";
export const WHITE = "#fff";
export const CREAM = "#fff3dc";
export const PINK = "#f4a3a8";
export const GOLD = "#f7b928";
export const ORANGE = "#f07f2a";

const backdrop = (colour) => `<path d="M-32 0h64v64h-64z" fill="${colour}"/>`;
export const SKY = backdrop("#bfe3f5");
export const MINT = backdrop("#c9ebc9");
export const SAND = backdrop("#fbe7a8");
export const ROSE = backdrop("#fbd5d0");
export const LILAC = backdrop("#dcd3f5");
export const NIGHT = backdrop("#46407e");

export const oval = (x, y, rx, ry, fill) => `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;
export const dot = (x, y, r, fill) => oval(x, y, r, r, fill);
export const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;
export const line = (d, stroke = INK, width = 1.5) =>
  `<path d="${d}" fill="none" stroke="${stroke}" stroke-width="${width}"/>`;

/** The shapes, and their mirror image. */
export const pair = (...shapes) => `${shapes.join("")}<g transform="scale(-1 1)">${shapes.join("")}</g>`;

/** Copies of a shape at equal steps round a point of the middle line. */
export const ring = (y, count, one) =>
  Array.from({ length: count }, (_, i) => `<g transform="rotate(${(360 * i) / count} 0 ${y})">${one}</g>`).join("");

export const eye = (x, y, r = 2.6) => dot(x, y, r, INK) + dot(x + r / 3, y - r / 3, r / 3, WHITE);
export const wideEye = (x, y, r, iris = WHITE) => dot(x, y, r, iris) + eye(x, y, r * 0.6);
export const shutEye = (x, y) => line(`M${x - 3} ${y}q3 3 6 0`);
export const eyes = (x = 8, y = 32) => pair(eye(x, y));
export const cheeks = (x = 13, y = 40) => pair(oval(x, y, 3, 2, PINK));
export const smile = (y, half = 5) => line(`M${-half} ${y}q${half} ${half * 0.9} ${2 * half} 0`);
export const snout = (y, nose = INK) => pair(line(`M0 ${y}v3q2 3.5 5 1`)) + oval(0, y, 3.2, 2.3, nose);
export const whiskers = (y, colour = INK) => pair(line(`M11 ${y}l12-2M11 ${y + 3}l11 2`, colour, 0.8));
export const teeth = (y, half, length) =>
  shape(`M${-half} ${y}v${length}h${2 * half}v${-length}z`, WHITE) + line(`M0 ${y}v${length}`, INK, 0.6);

/** With the shoulders under it. */
export const head = (fur, rx = 19, ry = 17) => oval(0, 66, 17, 18, fur) + oval(0, 35, rx, ry, fur);
export const roundEars = (fur, inner, x = 14, y = 19, r = 6.5) => pair(dot(x, y, r, fur), dot(x, y, r * 0.55, inner));
export const pointedEars = (fur, inner) => pair(shape("M3 21L18 8l1 22z", fur), shape("M9 21l7-7 .5 11z", inner));
