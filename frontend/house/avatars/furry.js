// biome-ignore-all format: one drawing a few lines, back to front
import {
  CREAM, cheeks, dot, eye, eyes, GOLD, head, INK, LILAC, line, MINT, ORANGE, oval, PINK, pair, pointedEars, ROSE, ring,
  roundEars, SAND, SKY, shape, smile, snout, teeth, WHITE, whiskers, wideEye,
} from "./parts.js";

const RUFF = "M0 18q16 0 19 14l6 9-7 2 2 4Q8 54 0 54z";

export const furry = {
  mole: [
    SKY, oval(0, 42, 19, 27, "#5d5560"), oval(0, 66, 32, 13, "#96653c"),
    pair(dot(7.5, 30, 6, CREAM), line("M0 30h1.5a6 6 0 1 0 0-.1", GOLD), eye(6.5, 30, 1.7)),
    oval(0, 42, 8, 6, "#8d8390"), whiskers(40, CREAM), oval(0, 39, 4.5, 3.5, PINK), smile(44, 3),
    pair(oval(15, 53, 6, 4, PINK), line("M11 55v3M15 56v3M19 55v3", CREAM, 2)),
  ],
  lamb: [
    MINT, oval(0, 66, 18, 16, WHITE), ring(32, 10, dot(0, 16, 7, WHITE)),
    pair(oval(20, 33, 8, 4, "#d9b28f"), oval(21, 33, 4.5, 2, PINK)), oval(0, 36, 14, 16, "#ecd0b2"),
    pair(dot(8, 22, 5.5, WHITE)), dot(0, 22, 6.5, WHITE), eyes(6.5, 34), snout(41, "#d9767f"),
  ],
  hamster: [
    LILAC, roundEars("#e3a04f", PINK, 13, 18, 5.5), head("#e3a04f"), pair(dot(11, 43, 11, CREAM)),
    oval(0, 34, 4, 14, CREAM), eyes(8, 30), cheeks(15, 42), teeth(42, 2, 4), snout(38, "#d9767f"),
    shape("M0 49q7 9 0 13q-7-4 0-13", INK), pair(dot(5, 57, 2.8, PINK)),
  ],
  hedgehog: [
    SAND, ring(35, 18, shape("M-6 20L0 7l6 13z", "#6b4a32")), dot(0, 35, 20, "#6b4a32"),
    roundEars("#e9c79c", PINK, 13, 25, 4), pair(shape("M-.3 28Q8 19 15 28Q21 46-.3 53z", "#f6dfbd")),
    eyes(7, 35), cheeks(11, 41), smile(46, 3), dot(0, 42, 3, INK),
  ],
  squirrel: [
    MINT, line("M12 60Q30 46 21 28Q18 17 25 19", "#dd8f55", 13),
    pair(shape("M4 24Q5 10 12 5q5 10 2 23z", "#b8562a"), oval(10.5, 18, 1.8, 4.5, PINK)), head("#b8562a", 15, 15),
    oval(0, 42, 10, 7, CREAM), eyes(7, 32), teeth(42, 2, 4.5), snout(38),
    oval(0, 58, 4.5, 5, GOLD), shape("M-6 56q6-9 12 0z", "#5e3b20"),
  ],
  koala: [
    MINT, roundEars("#949ca6", "#f3e3e6", 18, 24, 10.5), head("#a7afb8", 18), eyes(9.5, 33), cheeks(12, 41),
    oval(0, 37, 5, 7.5, "#3c3a42"), smile(46.5, 3.5),
  ],
  beaver: [
    SKY, oval(21, 48, 7, 13, "#4e3524"), line("M17 42l9 6M16 48l9 6M26 41l-9 8M27 47l-8 7", "#8a6544", 0.9),
    roundEars("#8f5b32", "#4e3524", 14, 21, 4.5), head("#8f5b32", 18), eyes(8, 30), teeth(43, 4, 9),
    pair(oval(4.5, 41, 6.5, 4.5, "#dcb287")), oval(0, 37, 4.5, 3, INK),
  ],
  meerkat: [
    ROSE, roundEars("#5a4232", INK, 15, 27, 4.5), oval(0, 58, 10, 26, "#cfa56e"), oval(0, 60, 6, 14, CREAM),
    pair(shape("M-.3 12Q17 12 15 28Q10 41-.3 44z", "#dfb983"), oval(7, 26, 5, 4.5, "#5a4232"), wideEye(7, 26, 3)),
    snout(34), pair(line("M9 49l-5 6", "#8f6a42", 3.5)),
  ],
  walrus: [
    SKY, oval(0, 64, 27, 24, "#a87a66"), dot(0, 32, 19, "#a87a66"), eyes(8, 27),
    pair(shape("M4 41q0 12 4 19q3-10 2-19z", WHITE), oval(6, 39, 8.5, 6.5, "#e3c1a6")),
    pair(dot(6, 39, 0.8, INK), dot(10, 38, 0.8, INK), dot(9, 42, 0.8, INK)), oval(0, 34, 4, 2.6, INK),
  ],
  badger: [
    SAND, roundEars(INK, WHITE, 15, 20, 5), oval(0, 66, 21, 20, "#767a82"),
    pair(shape("M-.3 16Q20 16 21 36Q14 50-.3 53z", WHITE), shape("M4 17q7 1 10 5q2 14-9 26q-2-15-1-31", INK)),
    pair(wideEye(9, 32, 3.2)), oval(0, 45, 4, 3, INK), smile(49, 2.5),
  ],
  camel: [
    SKY, pair(dot(17, 58, 11, "#b9853f"), oval(14, 20, 6, 3, "#b9853f")), oval(0, 58, 8, 20, "#cf9d55"),
    oval(0, 27, 13, 14, "#d9aa63"), pair(dot(3, 13, 4, "#96652c")), oval(0, 46, 8, 5, "#cf9d55"),
    pair(oval(4.5, 39, 8, 7, "#f0d29c"), line("M3 35l3-1.5"), eye(7.5, 26), line("M4 24h7l2-2")),
    pair(line("M0 38v4q4 4 9 0")),
  ],
  fox: [
    MINT, pointedEars(ORANGE, INK), oval(0, 66, 15, 18, ORANGE), oval(0, 63, 7, 11, WHITE),
    pair(shape("M-.3 18Q17 18 24 38L-.3 52z", ORANGE), shape("M24 38Q7 31 0 47v6q15-2 24-15", WHITE)),
    eyes(8, 32), oval(0, 47, 3.3, 2.6, INK),
  ],
  wolf: [
    LILAC, pointedEars("#6c7684", "#d8dde3"), oval(0, 66, 18, 18, "#6c7684"), pair(shape(RUFF, "#7f8a99")),
    oval(0, 34, 4, 16, "#7f8a99"), pair(shape("M-.3 33Q5 41 20 39Q12 53-.3 54z", "#eef0f3")),
    pair(wideEye(8, 31, 3.6, GOLD), line("M4 27l8-2", "#424a55", 2)), snout(43),
  ],
  panther: [
    MINT, roundEars("#302d3a", "#6b6280", 14, 20, 6), head("#302d3a"), pair(wideEye(8, 31, 4.2, "#c8e04a")),
    pair(oval(3.5, 43, 5.5, 4.5, "#777089")), snout(40, PINK), whiskers(41, WHITE),
  ],
  elephant: [
    SAND, pair(oval(18, 31, 12, 16, "#8792a6"), oval(19, 31, 8, 11, "#e6bcc4")), oval(0, 68, 17, 18, "#8792a6"),
    oval(0, 31, 15, 17, "#a3aec0"), pair(shape("M6 41q1 8 8 9q-3-5-3-11z", WHITE)),
    line("M0 38v12q1 9 9 6", "#a3aec0", 8), line("M-2 42h4M-2 46h4", "#6d788c", 1), eyes(7, 30),
  ],
  tiger: [
    SKY, roundEars(ORANGE, CREAM), head(ORANGE, 20),
    pair(shape("M20 31l-7 3 7 2zM19 39l-7 1 5 4zM0 20l8 1-8 2.5zM0 25l5 1-5 2zM15 56l-9 2 10 3z", INK)),
    pair(oval(4, 44, 7, 6, WHITE), wideEye(8, 32, 3.8)), snout(41, "#c9545d"),
  ],
  bear: [
    MINT, roundEars("#7d4e2b", "#d3a676", 15, 18, 7), oval(0, 66, 24, 19, "#7d4e2b"), head("#7d4e2b", 20, 18),
    oval(0, 42, 9.5, 8, "#e0b98c"), eyes(8, 30), snout(40), oval(0, 39, 4.3, 3, INK),
  ],
  lynx: [
    SKY, pointedEars("#c9a272", CREAM), pair(line("M17.5 10l-1-6", INK, 2)), head("#c9a272", 18, 16),
    pair(shape("M18 34l6 10-5 0 1 9-12-5z", CREAM), line("M19 39l-3 5 3 6", INK, 1.3), oval(3.5, 43, 6, 5, CREAM)),
    pair(wideEye(8, 32, 3.8, "#dfe08a"), dot(3, 23, 1, INK), dot(7, 25, 1, INK), dot(13, 38, 1, INK)),
    snout(40, "#c9545d"),
  ],
  lion: [
    ROSE, ring(35, 12, dot(0, 16, 7.5, "#a9521f")), roundEars("#f2b84b", "#a9521f", 12, 22, 4.5),
    dot(0, 36, 16, "#f2b84b"), pair(oval(3.5, 43, 6, 5, CREAM)), eyes(7, 33), snout(40, "#7a3a17"),
    shape("M-7 18l-2-11 5 4 4-7 4 7 5-4-2 11z", "#ffe14d"),
  ],
};
