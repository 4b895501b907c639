import { fileStem } from "../../base/names.ts";
import { errorIn } from "../../base/problem.ts";
import { to2D } from "../../base/space.ts";
import { levelFormat, projectFormat } from "../../compile/format-needed.ts";
import type { EntityType } from "../../model/entities/fields.ts";
import type { Layer } from "../../model/layer.ts";
import type { HeightmapSource } from "../../model/layer-source.ts";
import { heightmapsOf, isImported } from "../../model/layer-source.ts";
import type { Level } from "../../model/level.ts";
import {
  DEFAULT_CELL_SIZE,
  DEFAULT_CHUNK_SIZE,
  DEFAULT_HEIGHTS,
  type Family,
  type Project,
} from "../../model/project.ts";
import type { AtlasSettings, FamilyTexture } from "../../model/settings/atlas-settings.ts";
import { bakeSettingsOf } from "../../model/settings/bake-settings.ts";
import { gameSettingsOf } from "../../model/settings/family-settings.ts";
import type { KitSettings } from "../../model/settings/kit-settings.ts";
import type { PackSettings } from "../../model/settings/pack-settings.ts";
import { paletteSettingsOf } from "../../model/settings/palette-settings.ts";
import type { PartRule, PartRules, PartSprite } from "../../model/settings/part-rules.ts";
import { PROJECT_FILE } from "./format.ts";
import { block, entries, inline, list, listIfAny } from "./json-text.ts";
import { withSavedCells } from "./tiles/map-art.ts";
import { stampText } from "./tiles/stamps.ts";
import { gridInOrder, styleInOrder, tilesetText } from "./tiles/write.ts";
import { terrainText } from "./tiles/write-terrain.ts";
import { cellLists } from "./write-cells.ts";
import {
  entityLines,
  entityTypeText,
  environmentInOrder,
  fieldText,
  sortedFields,
  standInInOrder,
} from "./write-entities.ts";

export interface ProjectFile {
  /** The path is relative to the project's folder. */
  path: string;
  content: string;
}

/**
 * Returns the files that a project is saved as. The same project always gives the same text, however it was painted.
 */
export function writeProject(project: Project): ProjectFile[] {
  const levels = project.levels.map((level) => levelFile(project, level));
  return [...levels, { path: PROJECT_FILE, content: projectText(project) }];
}

function levelFile(project: Project, level: Level): ProjectFile {
  const { name, file, source, layers } = level;
  if (file === source) {
    const advice = `Set the level's "file" to a name of its own, such as "${fileStem(name)}.level.json".`;
    throw errorIn(
      file,
      "level-file-taken",
      `level "${name}" was read from this file, and a source is never saved over. ${advice}`,
    );
  }
  // An imported source cannot be saved, so its cells are saved as if they had been painted.
  const whole = layers.map((layer) => (isImported(layer) ? withSavedCells(project, layer) : layer));
  return { path: file, content: levelText({ ...level, layers: whole }) };
}

function projectText(project: Project): string {
  const { cellSize, chunkSize, tileSize, railLayer, families, parts, levels, export: target } = project;
  const { terrain = [], tilesets = [], levelFields = [], kits = [], packs = [], atlases = [] } = project;
  const bake = bakeSettingsOf(project);
  const needsNo3DSizes =
    levels.every(({ kind }) => kind === "2d") &&
    String([cellSize, chunkSize]) === String([DEFAULT_CELL_SIZE, DEFAULT_CHUNK_SIZE]);
  const lines = [
    ...entries({
      format: projectFormat(project),
      ...(needsNo3DSizes ? {} : { cellSize, chunkSize }),
      tileSize,
      railLayer,
      ...paletteSettingsOf(project),
      export: target && {
        to: target.to,
        onSave: target.onSave,
        colliders: target.colliders,
        instancing: target.instancing === false ? false : undefined,
        play: target.play || undefined,
      },
      bake: Object.keys(bake).length > 0 ? bake : undefined,
    }),
    ...listIfAny("families", families.map(familyText)),
    ...listIfAny("terrain", terrain.map(terrainText)),
    ...listIfAny("tilesets", tilesets.map(tilesetText)),
    ...listIfAny("stamps", (project.stamps ?? []).map(stampText)),
    ...(parts ? [partsText(parts)] : []),
    ...listIfAny("entities", typesToSave(project).map(entityTypeText)),
    ...listIfAny("levelFields", levelFields.map(fieldText)),
    ...listIfAny("kits", kits.map(kitText)),
    ...listIfAny("packs", packs.map(packText)),
    ...listIfAny("atlases", atlases.map(atlasText)),
    list(
      "levels",
      levels.map(({ file }) => inline(file)),
    ),
  ];
  return `${block("{", lines, "}")}\n`;
}

/**
 * The objects of another editor's map are saved as plain entities, which no part rule applies to. So the type of those
 * whose rule has a scene is saved with that scene, whose fields then take the place of the map's.
 */
function typesToSave({ entities = [], levels, parts }: Project): EntityType[] {
  const kinds = new Set(
    levels.flatMap(({ layers }) => layers.flatMap(({ objects }) => objects.map(({ kind }) => kind))),
  );
  return entities.map((type) => {
    const scene = kinds.has(type.name) ? parts?.rules.find(({ kind }) => kind === type.name)?.scene : undefined;
    return scene === undefined ? type : { name: type.name, scene };
  });
}

function familyText(family: Family): string {
  const { name, kit, joins, collision, tint, texture, data, blocksNavigation } = family;
  return inline({
    name,
    kit,
    joins: joins?.length ? joins : undefined,
    collision,
    ...paletteSettingsOf(family),
    tint,
    texture: texture && textureInOrder(texture),
    data,
    blocksNavigation,
    diagonals: family.diagonals || undefined,
    followsRamps: family.followsRamps,
    ...gameSettingsOf(family),
  });
}

function partsText({ icons, columns, tileSize, rules }: PartRules): string {
  return block('"parts": {', [...entries({ icons, columns, tileSize }), list("rules", rules.map(ruleText))], "}");
}

function ruleText({
  kind,
  icon,
  iconImage,
  grow,
  ignore,
  scene,
  lengthProperty,
  heightProperty,
  properties,
  sprite,
  preview,
  tileSize,
  standIn,
  collision,
  footprint,
}: PartRule): string {
  return inline({
    kind,
    icon,
    iconImage: iconImage && { sheet: iconImage.sheet, region: iconImage.region },
    grow: grow === "single" ? undefined : grow,
    ignore: ignore || undefined,
    scene,
    lengthProperty,
    heightProperty,
    properties,
    sprite: sprite && spriteInOrder(sprite),
    preview: preview && spriteInOrder(preview),
    tileSize,
    standIn: standInInOrder(standIn),
    collision,
    footprint,
  });
}

function spriteInOrder({ sheet, region, start, end, flipH, flipV }: PartSprite): PartSprite {
  return { sheet, region, start, end, flipH: flipH || undefined, flipV: flipV || undefined };
}

function textureInOrder({ atlas, top, sides, bottom, size, kitColors }: FamilyTexture): FamilyTexture {
  return { atlas, top, sides, bottom, size, kitColors: kitColors || undefined };
}

function atlasText({ name, image, slices, normal, roughness, filter, cutout }: AtlasSettings): string {
  return inline({ name, image, slices, normal, roughness, filter, cutout: cutout || undefined });
}

function kitText({
  name,
  path,
  prefix,
  suffix,
  cellSize,
  pivot,
  role,
  sidesOnly,
  listedOnly,
  listedModelsOnly,
  dualGrid,
  makeMissing,
  asModelled,
  shapes,
}: KitSettings): string {
  const lines = shapes.map(({ name, mask, quarter, corners, tier, weight, collider }) =>
    inline({ name, mask, quarter, corners, tier, weight, collider }),
  );
  const settings = entries({
    name,
    path,
    prefix,
    suffix,
    cellSize,
    pivot,
    role,
    sidesOnly,
    listedOnly,
    listedModelsOnly,
    dualGrid,
    makeMissing,
    asModelled,
  });
  return block("{", [...settings, ...listIfAny("shapes", lines)], "}");
}

function packText({ name, path, cellSize, models }: PackSettings): string {
  const lines = models.map(({ name, role, turn, pivot, weight, collider, moving, light }) =>
    inline({
      name,
      role: role === "prop" ? undefined : role,
      turn: turn || undefined,
      pivot,
      weight,
      collider,
      moving: moving?.length ? moving : undefined,
      light: light && { color: light.color, energy: light.energy, range: light.range },
    }),
  );
  return block("{", [...entries({ name, path, cellSize }), ...listIfAny("models", lines)], "}");
}

function levelText(level: Level): string {
  const { kind, name, seed, spawn, place, environment, fields, layers } = level;
  const settings = entries({
    format: levelFormat(level),
    name,
    view: level.kind === "2d" ? level.view : undefined,
    grid: gridInOrder(level.grid),
    seed,
    spawn,
    place: place && kind === "2d" ? to2D(place) : place,
    size: level.size,
    infinite: level.infinite || undefined,
    frame: level.frame,
    environment: environmentInOrder(environment),
    fields: sortedFields(fields),
  });
  const lines = layers.map((layer) => layerText(layer, kind === "2d"));
  return `${block("{", [...settings, list("layers", lines)], "}")}\n`;
}

function layerText(layer: Layer, is2D: boolean): string {
  const lines = [
    ...entries({
      name: layer.name,
      height: (is2D && layer.height) || undefined,
      visible: layer.visible ? undefined : false,
      locked: layer.locked || undefined,
      style: styleInOrder(layer.style),
    }),
    ...listIfAny("heightmaps", heightmapsOf(layer).map(heightmapText)),
    ...listIfAny("entities", entityLines(layer, is2D)),
    ...cellLists(layer, is2D),
  ];
  return block("{", lines, "}");
}

function heightmapText({ image, family, heights, offset, channels }: HeightmapSource): string {
  return inline({
    image,
    family,
    heights: heights === DEFAULT_HEIGHTS ? undefined : heights,
    offset: offset.some((value) => value !== 0) ? offset : undefined,
    channels: channels || undefined,
  });
}
