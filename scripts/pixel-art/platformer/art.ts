import { sheet } from "../canvas.ts";
import { BLUE, GREEN, RED, WOOD } from "../palette.ts";
import * as built from "./buildings.ts";
import { grass, ledge, snow, soil, stones, water, waves } from "./ground.ts";
import { bush, cloud, fence, flowers, pine, tree } from "./scenery.ts";
import { coins, flags, key, levers } from "./things.ts";

/** The part rules and the parts' scripts name places in this sheet, so add to it only at the ends of rows. */
export const art = sheet([
  [grass, water, soil, snow, stones, built.wall, built.wallTop, built.wallWindow],
  [
    built.leftEnd,
    built.platform,
    built.leftEnd.mirrored(),
    built.flyingPlatform,
    ...built.rotors,
    built.trackDot,
    waves,
  ],
  [...[WOOD, RED, GREEN, BLUE].map(built.doorLeaf), built.doorway, built.lintel, built.padlock],
  [flowers, ...[RED, GREEN, BLUE].map(key), ...coins],
  [ledge, bush, built.shaft, built.shaftTop],
  [cloud, fence, built.car],
  [...flags, built.steps, built.steps.mirrored(), ...levers],
  [tree, pine],
]);
