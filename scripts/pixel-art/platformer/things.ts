import { Canvas, inCell, sketch } from "../canvas.ts";
import { GOLD, GREEN, type Ramp, RED, STEEL, STONE, WOOD } from "../palette.ts";

export const key = (ramp: Ramp): Canvas =>
  inCell(
    sketch(
      `..3w332..
       .33...22.
       33.....22
       32.....21
       .32...21.
       ..22221..
       ...32....
       ...32....
       ...32332.
       ...32....
       ...32332.
       ...21111.`,
      ramp,
    ),
    2,
  ).outlined(ramp[0]);

const coin = (face: string): Canvas => inCell(sketch(face, GOLD), 4).outlined(GOLD[0]);

const turning = coin(".332. 3w221 32321 32321 32321 32321 22221 .111.");

/** One turn. */
export const coins = [
  coin("..3332.. .3w2222. 33231221 32231221 32231221 22231221 .222221. ..1111.."),
  turning,
  coin("32 w2 32 32 32 32 21 21"),
  turning.mirrored(),
];

/** Two cells high. */
export const flags = [0, 1, 2].map((frame) =>
  new Canvas(16, 32)
    .paint((x, y) => {
      const wave = Math.sin(x * 0.6 - (frame * 2 * Math.PI) / 3);
      const fromMiddle = Math.abs(y - 10 - Math.round(wave * Math.min(1, (x - 4) / 5)));
      if (x < 5 || x > 14 || fromMiddle > 4.6 - (x - 5) * 0.42) return undefined;
      return RED[wave > 0.6 ? 1 : wave < -0.8 ? 3 : 2];
    })
    .rect(3, 4, 1, 26, WOOD[3])
    .rect(4, 4, 1, 26, WOOD[2])
    .oval(4, 3, 2, 2, GOLD[2])
    .rect(1, 29, 6, 3, STONE[2])
    .rect(1, 29, 6, 1, STONE[3])
    .outlined(RED[0]),
);

const lever = (knob: Ramp): Canvas =>
  sketch(
    `..dd............
     .dwcc...........
     .dccb...........
     ..bb3...........
     ....32..........
     .....32.........
     ......32........
     ......DDCC......
     .....DCCCCB.....
     ....DCCAACCB....
     ..DDDDDDDDDDDC..
     ..CCBBBBBBBBBB..`,
    STEEL,
    knob,
    STONE,
  );

/** A switch before and after it is pulled. */
export const levers = [lever(RED), lever(GREEN).mirrored()].map((picture) => inCell(picture).outlined(STEEL[0]));
