import type { Kit } from "../../kits/kit.ts";
import { water } from "../water/kit.ts";
import { bridge } from "./bridge.ts";
import { house, roof } from "./buildings.ts";
import { fence } from "./fence.ts";
import { grass, sand } from "./ground.ts";
import type { MeadowPalette } from "./palettes.ts";
import { path } from "./path.ts";
import { bush, tree } from "./plants.ts";
import { ramp, stairs } from "./stairs.ts";
import { tallGrass } from "./tall-grass.ts";

/** The kits of a rounded, toy-like overworld. The first is the default. */
export const MEADOW: Record<string, (palette: MeadowPalette) => Kit> = {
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
