import type { Kit } from "../../kits/kit.ts";
import { water } from "../water/kit.ts";
import { bridge } from "./bridge.ts";
import { house, roof } from "./buildings.ts";
import { fence } from "./fence.ts";
import { grass, sand } from "./ground.ts";
import { lamp } from "./lamps.ts";
import type { MeadowPalette } from "./palettes.ts";
import { path } from "./path.ts";
import { flowers } from "./plants/flowers.ts";
import { tallGrass } from "./plants/tall-grass.ts";
import { bush, tree } from "./plants/trees.ts";
import { rock } from "./rocks.ts";
import { ramp, stairs } from "./stairs.ts";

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
  rock,
  flowers,
  lamp,
};
