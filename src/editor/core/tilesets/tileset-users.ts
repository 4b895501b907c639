/** Renames, cuts again and deletes a tileset, together with the cells, stamps, terrain and entities that use it. */

import type { SheetGrid } from "../../../assets/tilesets/sheet-grid.ts";
import { withoutUndefined } from "../../../base/collections.ts";
import { to3D, type Vec2 } from "../../../base/space.ts";
import type { EntityPicture } from "../../../model/entities/figure.ts";
import { putEntity } from "../../../model/entities/put-entity.ts";
import { assign, type Change, type Edit, group, paint } from "../../../model/history.ts";
import { Layer } from "../../../model/layer.ts";
import type { Level } from "../../../model/level.ts";
import { gridSpaceOf, type Project, tileSizeOf } from "../../../model/project.ts";
import type { Terrain } from "../../../model/settings/terrain.ts";
import { MAX_STAMP_SIDE, type TilePattern } from "../../../model/tiles/stamp.ts";
import type { Tileset } from "../../../model/tiles/tileset.ts";
import type { EditContext } from "../context.ts";
import { unusedLayerName } from "../named-lists.ts";
import { erasingCells, layersOfKind, renamingCells } from "../rename-and-delete.ts";
import type { PatternTile } from "./patterns.ts";
import { Regridding } from "./regridding.ts";
import { settingStamps } from "./stamp-edits.ts";
import { changeTileset, settingTilesets } from "./tileset-edits.ts";

/** Changes the saved stamps and the brush's pattern alike. One that loses all its tiles is removed. */
function changingPatterns({ document, tileBrush }: EditContext, change: (pattern: TilePattern) => TilePattern): Edit {
  const stamps = (document.project.stamps ?? []).map((stamp) => ({ ...stamp, ...change(stamp) }));
  return group([
    settingStamps(
      document,
      stamps.filter(({ tiles }) => tiles.length > 0),
    ),
    tileBrush.following(change),
  ]);
}

function changingPictures(
  project: Project,
  name: string,
  change: (picture: EntityPicture) => EntityPicture | undefined,
): Edit {
  return group(
    layersOfKind(project, "2d").flatMap(({ entities }) =>
      [...entities].flatMap(({ picture, ...rest }) => {
        if (picture?.tileset !== name) return [];
        const after = change(picture);
        return putEntity(entities, rest.id, after ? { ...rest, picture: after } : rest);
      }),
    ),
  );
}

const changingTerrain = (project: Project, name: string, change: (terrain: Terrain) => Terrain): Edit =>
  assign(
    project,
    "terrain",
    project.terrain?.map((each) => (each.tileset === name ? change(each) : each)),
  );

export function renameTileset(context: EditContext, from: string, name: string): void {
  const { document } = context;
  const renamed = ({ at, cell }: PatternTile): PatternTile => ({
    at,
    cell: cell.family === from ? { ...cell, family: name } : cell,
  });
  changeTileset(
    document,
    "Rename tileset",
    from,
    { name },
    renamingCells(context, "2d", from, name),
    changingPatterns(context, ({ size, tiles }) => ({ size, tiles: tiles.map(renamed) })),
    changingPictures(document.project, from, (picture) => ({ ...picture, tileset: name })),
    changingTerrain(document.project, from, (terrain) => ({ ...terrain, tileset: name })),
  );
}

/** A terrain that no longer uses a tileset, but cuts that tileset's sheet in the same way by itself. */
const onSheetOf = ({ sheet = "", tileSize, margin, spacing }: Tileset, terrain: Terrain): Terrain =>
  withoutUndefined({ ...terrain, tileset: undefined, sheet, tileSize, margin, spacing }) as Terrain;

/** Terrain that used the tileset's tiles goes on with its sheet. */
export function removeTileset(context: EditContext, tileset: Tileset): void {
  const { name } = tileset;
  const { document } = context;
  const { project } = document;
  const edits = [
    settingTilesets(
      document,
      (project.tilesets ?? []).filter((each) => each.name !== name),
    ),
    erasingCells(document, "2d", name),
    changingPatterns(context, ({ size, tiles }) => ({ size, tiles: tiles.filter(({ cell }) => cell.family !== name) })),
    changingPictures(project, name, () => undefined),
    changingTerrain(project, name, (terrain) => onSheetOf(tileset, terrain)),
  ];
  document.apply("Delete tileset", group(edits));
}

const painting = (tiles: readonly PatternTile[]): Change[] => tiles.map(({ at, cell }) => [to3D(at), cell]);

/**
 * A layer whose cells had the tiles' size takes the new size. If it holds anything else too, the tiles move to a layer of
 * their own, just above it.
 */
function regriddingLevel(project: Project, level: Level, tileset: Tileset, grid: SheetGrid): Edit {
  const regridding = new Regridding(tileset, grid);
  const [layers, edits]: [Layer[], Edit[]] = [[...level.layers], []];
  for (const layer of level.layers.filter(({ palette }) => palette.some((cell) => cell?.family === tileset.name))) {
    const tiles: PatternTile[] = [];
    layer.forEach2D((x, y, cell) => cell.family === tileset.name && tiles.push({ at: [x, y], cell }));
    const { isSquare, size } = gridSpaceOf(project, level, layer);
    if (
      tiles.length === 0 ||
      !isSquare ||
      String(size) !== String(tileset.tileSize) ||
      String(size) === String(grid.tileSize)
    ) {
      edits.push(paint(layer, painting(regridding.inPlace(tiles))));
      continue;
    }
    const tileSize = String(grid.tileSize) === String(tileSizeOf(project, level)) ? undefined : grid.tileSize;
    const isAlone = tiles.length === layer.count;
    const target = isAlone
      ? layer
      : Object.assign(new Layer(unusedLayerName(layer.name, layers)), { height: layer.height, visible: layer.visible });
    if (!isAlone) layers.splice(layers.indexOf(layer) + 1, 0, target);
    edits.push(
      paint(
        layer,
        tiles.map(({ at }) => [to3D(at), undefined]),
      ),
      assign(target, "style", withoutUndefined({ ...layer.style, tileSize, ...(!isAlone && { image: undefined }) })),
      paint(target, painting(regridding.resized(tiles))),
    );
  }
  return group(layers.length > level.layers.length ? [assign(level, "layers", layers), ...edits] : edits);
}

/** A terrain with the new tiles that lie where its own did. */
function regriddedTerrain(regridding: Regridding, terrain: Terrain): Terrain {
  const placeFor = (tile: Vec2): Vec2 => regridding.tileFor(tile) as Vec2;
  const { origin, innerCorners, variants, tiles } = terrain;
  return withoutUndefined({
    ...terrain,
    origin: origin && placeFor(origin),
    innerCorners: innerCorners && placeFor(innerCorners),
    variants: variants?.map((each) => ({ ...each, tile: placeFor(each.tile) })),
    tiles: tiles?.map((each) => ({ ...each, tile: regridding.tileFor(each.tile) })),
  }) as Terrain;
}

/**
 * Cuts a tileset's sheet by another grid. `others` are further settings that change in the same step. Split or merged
 * tiles would not fit a terrain's masks, so its terrain then keeps the old grid.
 */
export function regridTileset(
  context: EditContext,
  tileset: Tileset,
  grid: SheetGrid,
  others: Partial<Tileset> = {},
): void {
  const { document } = context;
  const { project } = document;
  const regridding = new Regridding(tileset, grid);
  const isOwn = ({ cell }: PatternTile): boolean => cell.family === tileset.name;
  const regridded = ({ size, tiles }: TilePattern): TilePattern => {
    const [columns, rows] = size.map((side, axis) => Math.ceil(side * (regridding.factor?.[axis] ?? 1)));
    return tiles.every(isOwn) && Math.max(columns, rows) <= MAX_STAMP_SIDE
      ? { size: [columns, rows], tiles: regridding.resized(tiles) }
      : { size, tiles: tiles.flatMap((each) => (isOwn(each) ? regridding.inPlace([each]) : each)) };
  };
  const tiles = regridding.settingsFor(tileset.tiles ?? []);
  document.touchAllLevels();
  changeTileset(
    document,
    "Change grid",
    tileset.name,
    {
      ...others,
      tileSize: grid.tileSize,
      margin: grid.margin,
      spacing: grid.spacing,
      tiles: tiles.length > 0 ? tiles : undefined,
    },
    ...project.levels
      .filter(({ kind }) => kind === "2d")
      .map((level) => regriddingLevel(project, level, tileset, grid)),
    changingPatterns(context, regridded),
    changingPictures(project, tileset.name, (picture) => ({ ...picture, tile: regridding.tileFor(picture.tile) })),
    changingTerrain(project, tileset.name, (terrain) =>
      regridding.factor ? onSheetOf(tileset, terrain) : regriddedTerrain(regridding, terrain),
    ),
  );
}
