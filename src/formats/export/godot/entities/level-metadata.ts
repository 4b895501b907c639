/** What a level's root node says of the level as a whole. A level that uses none of this gets none of it. */

import { type MeadowPalette, paletteOf } from "../../../../assets/built-in/meadow/palettes.ts";
import { type Box, mapVec3, to2D, type Vec3 } from "../../../../base/space.ts";
import type { Level } from "../../../../model/level.ts";
import { type Environment, environmentOf } from "../../../../model/settings/environment.ts";
import { fillOf, skyColorsOf } from "../../../../resolve/3d/lighting.ts";
import { PLAYER_HEIGHT_IN_CELLS, playerHeightOf } from "../../../../resolve/3d/player-size.ts";
import { levelFieldsOf } from "../../../../resolve/entities/definitions.ts";
import { cellExtentOf, toUnits } from "../../../../resolve/entities/entity-space.ts";
import type { SceneContext } from "../scene-context.ts";
import { color, dictionary, float, type NodeProperties, quote, real, rect2, vector2, vector3 } from "../text.ts";
import type { EntityFields } from "./entity-fields.ts";

export function levelMetadata(level: Level, context: SceneContext, fields: EntityFields): NodeProperties {
  const { project } = context;
  const extent = cellExtentOf(project, level.kind);
  const owner = { path: ".", definition: levelFieldsOf(project, level.kind), fields: level.fields, extent };
  return {
    "metadata/fields": fields.dictionary(owner),
    "metadata/environment": environmentText(level),
    "metadata/sea_colors": level.kind === "3d" ? seaColorsText(paletteOf(project)) : undefined,
    "metadata/player_height": playerHeightText(level, extent),
    ...worldMetadata(level, context, extent),
  };
}

function environmentText({ kind, environment = {} }: Level): string | undefined {
  if (Object.entries(environment).every(([key, value]) => value === undefined || key === "playerHeight"))
    return undefined;
  const all = environmentOf(kind, environment);
  return dictionary({
    sky: String(all.sky),
    ambient_color: color(all.ambientColor),
    ambient_energy: float(all.ambientEnergy),
    background: all.background && color(all.background),
    ...(kind === "3d" && {
      sea: String(all.sea),
      sun_bearing: float(all.sunBearing),
      sun_height: float(all.sunHeight),
      sun_color: color(all.sunColor),
      sun_energy: float(all.sunEnergy),
      ...lightingEntries(all),
    }),
  });
}

function lightingEntries(environment: Environment): NodeProperties {
  const { bearing, height, energy, ambientEnergy } = fillOf(environment);
  const skyColors = Object.entries(skyColorsOf(environment)).map(([name, hex]) => [name, color(hex)]);
  return {
    fill: dictionary({
      bearing: float(bearing),
      height: float(height),
      energy: float(energy),
      ambient_energy: float(ambientEnergy),
    }),
    sky_colors: environment.sky ? dictionary(Object.fromEntries(skyColors)) : undefined,
  };
}

/** They are left out if they are those of the usual palette, which the play scene has already. */
function seaColorsText(palette: MeadowPalette): string | undefined {
  const textOf = ({ waterShallow, waterDeep, foam, sand }: MeadowPalette): string =>
    dictionary({ shallow: color(waterShallow), deep: color(waterDeep), foam: color(foam), sand: color(sand) });
  return textOf(palette) === textOf(paletteOf({})) ? undefined : textOf(palette);
}

/** The height is left out where the player is simply as large as it was modelled for one cell. */
function playerHeightText(level: Level, cellSize: Vec3): string | undefined {
  const height = playerHeightOf(level, cellSize);
  const isPlain = level.kind === "2d" || height === PLAYER_HEIGHT_IN_CELLS * Math.min(cellSize[0], cellSize[2]);
  return isPlain ? undefined : float(height);
}

function worldMetadata(level: Level, context: SceneContext, extent: Vec3): NodeProperties {
  const neighbours = context.neighboursOf(level);
  if (neighbours.length === 0) return {};
  const pointText = (cells: Vec3): string =>
    level.kind === "2d" ? vector2(to2D(toUnits(cells, extent))) : vector3(toUnits(cells, extent));
  const boxText = (cells: Box): string => {
    const [min, max] = [toUnits(cells.min, extent), toUnits(cells.max, extent)];
    if (level.kind === "2d") return rect2(to2D(min), to2D(max));
    return `AABB(${[...min, ...mapVec3((axis) => max[axis] - min[axis])].map(real).join(", ")})`;
  };
  const entries = neighbours.map(({ level: { name }, offset, bounds }) =>
    dictionary({
      level: quote(name),
      scene: quote(context.sceneOf(name) as string),
      offset: pointText(offset),
      bounds: boxText(bounds),
    }),
  );
  return {
    "metadata/edges": boxText(context.boundsOf(level) as Box),
    "metadata/neighbours": `[${entries.join(", ")}]`,
  };
}
