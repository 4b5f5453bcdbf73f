// biome-ignore-all format: one drawing a few lines, back to front
import {
  CREAM, cheeks, dot, eye, eyes, GOLD, head, INK, LILAC, line, MINT, NIGHT, ORANGE, oval, pair, ROSE, SAND, SKY, shape,
  WHITE, wideEye,
} from "./parts.js";

export const birds = {
  duckling: [
    SKY, line("M0 19q-1-6-5-8M0 19q0-7 4-9", "#ffd93b", 3), head("#ffd93b", 18), eyes(8, 31), cheeks(13, 38),
    oval(0, 41, 9, 5, ORANGE), line("M-6 41q6 3 12 0", "#a8480f", 1.2),
  ],
  puffin: [
    MINT, oval(-6, 62, 18, 22, INK), oval(1, 64, 11, 14, WHITE), dot(-5, 30, 18, INK), oval(-2, 32, 13, 12, WHITE),
    shape("M8 21q16 2 19 14q-7 9-19 8z", "#e8502a"), shape("M8 21l6 1.5q3 10 0 20.3L8 43z", "#6f7f96"),
    line("M14 23q3 10 0 19", GOLD, 2), line("M9 35h16", INK, 0.8), eye(-1, 29),
  ],
  heron: [
    ROSE, oval(-10, 64, 19, 11, "#7b90ab"), line("M-5 22q-10 10-1 18q8 8-1 17", "#a9bbd0", 8),
    shape("M3 18l26 6-26 2z", "#e59a12"), oval(-3, 21, 10, 7.5, WHITE),
    line("M1 15q-12-3-22 7M-8 16q-7 2-10 11", INK, 2), eye(0, 21, 2.2),
  ],
  raven: [
    SAND, oval(-7, 60, 19, 26, "#2c2d42"), dot(-5, 28, 16, "#2c2d42"), shape("M-14 16l-3-7 8 4 0-6 6 6z", "#2c2d42"),
    shape("M7 23q16 0 21 12L7 36z", "#676a80"), line("M8 31l17 3", INK, 1), wideEye(-1, 26, 4.5),
    line("M-18 48q2 8 9 11M-11 46q2 7 8 9", "#585c8f"),
  ],
  owl: [
    NIGHT, pair(shape("M4 18l16-8-1 18z", "#9c6b3e")), oval(0, 62, 21, 22, "#9c6b3e"), oval(0, 33, 21, 17, "#9c6b3e"),
    pair(dot(9, 32, 10, CREAM), wideEye(9, 32, 6.5, GOLD)), shape("M-3.5 38L0 35l3.5 3L0 46z", ORANGE),
    pair(line("M2 53q3 4 6 0", CREAM)), line("M-3 58q3 4 6 0", CREAM),
  ],
  eagle: [
    SKY, oval(-4, 66, 25, 20, "#5e3b20"), shape("M-21 52q-2-38 18-38q15 0 17 12l-2 26-6-4-5 7-6-6-6 6-4-7z", WHITE),
    shape("M11 24q17 0 14 17q-3-6-8-5L5 35z", GOLD), line("M7 34l13-1", "#a8700f", 1), eye(2, 27), line("M-3 22l10 2.5", INK, 2),
  ],
  griffin: [
    LILAC, pair(shape("M8 56Q10 30 28 20q3 8-1 12q4 5-1 9q2 6-4 8q0 7-14 7", "#a9521f")), oval(0, 64, 16, 18, "#e8a93c"),
    pair(shape("M4 19L15 6l-1 19z", "#e8a93c"), shape("M-.3 15Q16 15 15 34l1 14-6-2-2 8-4-4-4.3 7z", CREAM)),
    eyes(7.5, 30), pair(line("M4 27l8-3", INK, 1.8)), shape("M-6 37q6-9 12 0Q4 44 0 48q-4-4-6-11", ORANGE),
  ],
};
