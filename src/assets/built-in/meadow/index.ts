import type { Kit } from "../../kits/kit.ts";
import { water } from "../water/kit.ts";
import { bridge } from "./bridge.ts";
import { fence, house, roof } from "./buildings.ts";
import { grass, path, sand } from "./ground.ts";
import { bush, tree } from "./plants.ts";
import { ramp, stairs } from "./slopes.ts";
import { tallGrass } from "./tall-grass.ts";

/** The kits of a rounded, toy-like overworld. The first is the default. */
export const MEADOW: Record<string, () => Kit> = {
  grass,
  sand,
  water,
  stairs,
  ramp,
  bridge,
  path,
  tree,
  bush,
  fence,
  house,
  roof,
  "tall-grass": tallGrass,
};
