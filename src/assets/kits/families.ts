import { getOrInsert, lazy } from "../../base/collections.ts";
import { distinctNames } from "../../base/names.ts";
import { errorOf, quoteAll } from "../../base/problem.ts";
import { type Color, hexColor, WHITE } from "../../geometry/color.ts";
import type { Collision, Family, Project } from "../../model/project.ts";
import {
  type FamilyDrawing,
  type FamilyPhysics,
  gameSettingsOf,
  MAX_SCATTER,
  type Scatter,
} from "../../model/settings/family-settings.ts";
import type { PaletteSettings } from "../../model/settings/palette-settings.ts";
import { CUBE } from "../built-in/cube.ts";
import { MEADOW } from "../built-in/meadow/index.ts";
import { type MeadowPalette, paletteOf } from "../built-in/meadow/palettes.ts";
import { AssetStore } from "../store.ts";
import { type LoadedTexture, textureOf } from "./family-texture.ts";
import { type GameMaterials, gameMaterialsOf, materialNeedingModel } from "./game-materials.ts";
import type { Kit } from "./kit.ts";
import type { TiledFamily } from "./shape-rules.ts";

/** A family whose names have been looked up, so that it holds its kit and its atlas themselves. */
export interface LoadedFamily extends TiledFamily, FamilyDrawing, FamilyPhysics {
  kit: Kit;
  /** The kit's full name, such as `meadow/grass`. */
  kitName: string;
  collision: Collision;
  /** Whether navigation goes around its areas: the family's own choice, or else its kit's. */
  blocksNavigation: boolean;
  tint: Color;
  /** This is left out unless the family names an atlas and that atlas is loaded. */
  texture?: LoadedTexture;
  gameMaterials?: GameMaterials;
  /** Whether its settings ask for instances. If only a shader does, it is instanced only in Godot, where that runs. */
  asksForInstances?: boolean;
}

const COLLECTIONS = ["meadow", "cube"];

type KitMaker = (palette: MeadowPalette) => Kit;

function oncePerPalette(make: KitMaker): KitMaker {
  const made = new Map<MeadowPalette, Kit>();
  return (palette) => getOrInsert(made, palette, () => make(palette));
}

/** The built-in kits by their full names, such as `meadow/grass`. */
const BUILT_IN = new Map<string, KitMaker>([
  ...Object.entries(MEADOW).map(([name, make]) => [`meadow/${name}`, oncePerPalette(make)] as const),
  ...Object.entries(CUBE).map(([name, make]) => [`cube/${name}`, lazy(make)] as const),
]);

export const KIT_NAMES: readonly string[] = [...BUILT_IN.keys()];

/** Whether a name is reserved for built-in kits. Any other name is that of a project's own kit, or a path. */
export const isBuiltIn = (name: string): boolean => BUILT_IN.has(name) || /^(meadow|cube)(\/\w*)?$/.test(name);

const GROUND_FAMILIES = ["grass", "sand", "stairs", "ramp"];

/** A heightmap that is named after one of these paints it, so a longer list would change what some images build. */
const STARTER_KITS = "grass sand water stairs ramp bridge path tree bush fence house roof".split(" ");

/** The families of a level that has no project: the `meadow` kits, joined as they look best. */
export const STARTER_FAMILIES: readonly Family[] = STARTER_KITS.map((name) => {
  const joins =
    GROUND_FAMILIES.includes(name) || name === "bridge" ? GROUND_FAMILIES.filter((other) => other !== name) : [];
  return { name, kit: `meadow/${name}`, joins };
});

/** Expands a collection's name, such as `meadow`, to its kit that is called `like`, or else to its first kit. */
function fullKitName(name: string, like: string): string {
  if (BUILT_IN.has(`${name}/${like}`)) return `${name}/${like}`;
  return KIT_NAMES.find((known) => known.startsWith(`${name}/`)) ?? name;
}

/** A project that a program made has not been through the schema. */
function checkedScatter({ name, scatter }: Family): Scatter | undefined {
  for (const [key, most] of Object.entries(MAX_SCATTER)) {
    const amount = scatter?.[key as keyof Scatter] ?? 0;
    if (!(amount >= 0 && amount <= most))
      throw errorOf("invalid-value", `The scatter's ${key} of family "${name}" is ${amount}. Give from 0 to ${most}.`);
  }
  return scatter;
}

/**
 * Looks up a family's kit and atlas. `override` names a kit to use in place of any but a pack's. A built-in kit gets the
 * project's colours, unless the family has its own.
 */
export function loadedFamily(
  family: Family,
  assets = new AssetStore(),
  override?: string,
  project: PaletteSettings = {},
): LoadedFamily {
  const own = fullKitName(family.kit, family.name);
  const name =
    override === undefined || assets.packs.has(own)
      ? own
      : fullKitName(override, (isBuiltIn(family.kit) && family.kit.split("/")[1]) || family.name);
  const kit = BUILT_IN.get(name)?.(paletteOf(project, family)) ?? assets.kits.get(name);
  if (!kit) {
    const whose = override === undefined ? `, which family "${family.name}" names` : "";
    const known = `${quoteAll(COLLECTIONS)}, one of ${quoteAll(KIT_NAMES)}, or a path such as "tiles.glb" or "./tiles"`;
    throw errorOf("unknown-name", `There is no kit "${name}"${whose}. Use ${known}.`);
  }
  const tint = family.tint === undefined ? WHITE : hexColor(family.tint);
  // A project that a program made has not been through the schema.
  if (!tint.every(Number.isFinite))
    throw errorOf(
      "invalid-value",
      `The tint of family "${family.name}" is "${family.tint}". Give a colour such as #ffcc00.`,
    );
  const atlas = family.texture && assets.atlases.get(family.texture.atlas);
  const gameMaterials = gameMaterialsOf(family, assets.materials);
  // A pack's models are placed by its rooms and props, and a kit that stands in for another may have no plants.
  const scatter = kit.rooms || name !== own ? undefined : checkedScatter(family);
  const merge = family.merge ?? (scatter ? false : undefined);
  const collision = family.collision ?? kit.collision;
  return {
    name: family.name,
    joins: family.joins,
    diagonals: family.diagonals,
    followsRamps: family.followsRamps ?? collision === "none",
    kit,
    kitName: name,
    collision,
    blocksNavigation: family.blocksNavigation ?? kit.blocksNavigation ?? true,
    tint,
    texture: family.texture && atlas && textureOf(family.texture, atlas),
    ...gameSettingsOf(family),
    gameMaterials,
    merge: merge ?? !materialNeedingModel(kit, gameMaterials),
    scatter,
    asksForInstances: merge === false && !kit.rooms,
  };
}

/** Props take their settings from a family, so a pack that no family paints with gets a plain one, after the project's own. */
export function loadedFamilies(
  project: Pick<Project, "families" | "palette" | "colors">,
  assets: AssetStore,
  override?: string,
): LoadedFamily[] {
  const { families } = project;
  const unused = [...assets.packs.keys()].filter((pack) => !families.some(({ kit }) => kit === pack));
  const taken = families.map(({ name }) => name);
  const added = distinctNames(unused, String, taken).map((name, index) => ({ name, kit: unused[index], joins: [] }));
  return [...families, ...added].map((family) => loadedFamily(family, assets, override, project));
}
