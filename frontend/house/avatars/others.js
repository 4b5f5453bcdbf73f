// biome-ignore-all format: one drawing a few lines, back to front
import {
  CREAM, cheeks, dot, eye, eyes, GOLD, INK, LILAC, line, MINT, NIGHT, ORANGE, oval, pair, ROSE, SAND, SKY, shape,
  shutEye, smile, WHITE, wideEye,
} from "./parts.js";

export const others = {
  snail: [
    MINT, line("M-21 49H8q7 0 7-14", "#e9bf77", 9), line("M12 29l-2-10M18 29l3-10", "#e9bf77", 2.2),
    dot(10, 18, 2.4, "#c9893b"), dot(21, 18, 2.4, "#c9893b"), dot(-9, 33, 15, "#cf6a4c"),
    line("M-9 33a2.5 2.5 0 0 1 5 0a5.5 5.5 0 0 1-11 0a8 8 0 0 1 16 0a10.5 10.5 0 0 1-14 10", "#7f3320", 2),
    dot(15, 34, 9.5, "#e9bf77"), shutEye(11, 32), shutEye(19.5, 32), line("M13 38.5q2 2 4 0"),
  ],
  tadpole: [
    SKY, shape("M-3 24q-9 10-14 4q-4-7-11-3q5 1 6 11q5 13 22 7z", "#7fa070"), oval(8, 33, 17, 15, "#55784a"),
    wideEye(3, 29, 4.6), wideEye(15, 29, 4.6), line("M4 38q5 5 10 0", CREAM),
    dot(-6, 13, 3, WHITE), dot(1, 8, 2, WHITE), dot(-8, 53, 2, WHITE),
  ],
  frog: [
    SAND, oval(0, 66, 17, 18, "#5cb247"), pair(dot(11, 22, 8.5, "#5cb247")), oval(0, 37, 23, 15, "#5cb247"),
    oval(0, 65, 10, 11, "#d9f0b0"), pair(wideEye(11, 22, 5.5), dot(2.5, 33, 0.8, INK)), cheeks(17, 37),
    line("M-12 38q12 11 24 0"),
  ],
  gecko: [
    ROSE, line("M0 30q5 11 0 20q-5 9-11 5q-3-4 2-5", "#1fa996", 4), oval(1, 37, 6, 12, "#1fa996"),
    pair(line("M2 33l11 2 4-5M2 44l10 1 3 4", "#1fa996", 3.2)),
    pair(...[[14, 27], [18, 26], [21, 30], [19, 48], [18, 52], [14, 53]].map(([x, y]) => dot(x, y, 1.9, "#1fa996"))),
    oval(0, 19, 12, 10, "#1fa996"), pair(wideEye(8, 14, 4.6, "#ffe14d")), smile(21, 5.5),
    dot(0, 33, 1.6, GOLD), dot(2, 38, 1.6, GOLD), dot(1, 43, 1.6, GOLD),
  ],
  tortoise: [
    SAND, line("M-17 42v7M3 42v7M8 40l9-6", "#9cc45f", 7), shape("M-26 43a19 25 0 0 1 38 0z", "#56803a"),
    line("M-12 27h10l3 8-8 6-8-6zM-12 27l-4-5M-2 27l4-5M1 35h9M-15 35h-9", "#cfe39a", 1.3), line("M-26 43h38", "#8a6234", 3.5),
    dot(19, 30, 9, "#9cc45f"), eye(20, 28, 2.2), line("M19 34q3 2 6-1"),
  ],
  dolphin: [
    SAND, shape("M-32 53q8-6 16 0t16 0t16 0t16 0v11h-64z", "#6cc1e8"),
    shape("M-10 20q-1-6-6-9q10-1 16 6zM-20 44l-8 6 9 0 6 5-1-11z", "#3676b5"),
    shape("M-21 47Q-22 16 4 15q14 0 17 12q9 2 7 6q-10 5-22 4q-15 0-21 11z", "#4a90d2"),
    shape("M27 33.5Q17 40 4 39q-12 0-19 9q3-16 21-15z", "#e4f3fb"), shape("M-2 33q-1 8-4 12q9-2 10-11z", "#3676b5"),
    eye(12, 25, 2.3), line("M13 30.5q5 3 13 1.5", INK, 1.1),
  ],
  unicorn: [
    NIGHT, line("M-9 18q-13 14-9 38", "#f58fc0", 9), line("M9 18q13 14 9 38", "#7fd0f0", 9),
    oval(0, 64, 12, 20, "#e9e4f5"), pair(shape("M6 21l9-11 0 16z", WHITE)), oval(0, 34, 14, 16, WHITE),
    oval(0, 47, 11, 8, "#fbd0dc"), pair(dot(5, 21, 5, "#c79bf0")), shape("M-4 23L0 2l4 21z", GOLD),
    line("M-3 18l5.5-2M-2 12l3.5-1", "#b5790c", 1), eyes(7, 34), pair(dot(4, 45, 1.1, INK)), smile(49, 3.5),
  ],
  dragon: [
    LILAC, pair(shape("M10 56l15-32 7 21q-5-3-7 4q-6-2-7 7z", "#8f2330"), shape("M6 20q7-5 8-14q6 10 0 20z", CREAM)),
    oval(0, 66, 15, 20, "#d63c3c"), oval(0, 66, 8, 12, GOLD), shape("M-5 19l5-9 5 9z", GOLD), oval(0, 31, 16, 14, "#d63c3c"),
    oval(0, 43, 14, 9, "#ee6a55"), pair(wideEye(7.5, 29, 4.2, "#ffe14d"), oval(4.5, 39.5, 1.6, 1.2, INK)),
    pair(shape("M4 47l2 4.5 2-6z", WHITE)), line("M-10 44q10 6 20 0"),
    shape("M15 47q5-8 13-8l-4 4 5 2-6 2 2 4q-6 0-10-4", ORANGE), dot(18, 46.5, 2, GOLD),
  ],
};
