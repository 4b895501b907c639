import { getOrInsert } from "../../../base/collections.ts";
import { errorIn } from "../../../base/problem.ts";
import { cellKey, type Vec2 } from "../../../base/space.ts";
import { FLIP_H, FLIP_V, type Region } from "../../../model/image-region.ts";
import type { MapImportContext } from "../maps/context.ts";
import type { MapCell, MapLayer } from "../maps/tile-map.ts";
import { fieldsOf } from "./fields.ts";
import type { LdtkEntity, LdtkLayer, LdtkLevel } from "./schema.ts";
import type { LdtkTiles } from "./tiles.ts";

/** Returns a level's layers from back to front. LDtk lists them in the opposite order. */
export function layersOf(context: MapImportContext, ldtkTiles: LdtkTiles, level: LdtkLevel): MapLayer[] {
  if (level.bgRelPath) context.noteUnsupported("image", level.identifier);
  return (level.layerInstances ?? []).toReversed().flatMap((layer) => {
    const { __identifier: name, __gridSize: side, visible } = layer;
    const offset: Vec2 = [layer.__pxTotalOffsetX, layer.__pxTotalOffsetY];
    const plain: MapLayer = { name, visible, tileSize: [side, side], offset, opacity: layer.__opacity, objects: [] };
    const definition = ldtkTiles.definitions.layers.find(({ uid }) => uid === layer.layerDefUid);
    if (definition?.parallaxFactorX || definition?.parallaxFactorY) context.noteUnsupported("parallax", name);
    if (layer.__type === "Entities") {
      return {
        ...plain,
        objects: layer.entityInstances.map((entity, i) => objectOf(ldtkTiles, entity, side, `${name}-${i}`)),
      };
    }
    const tileset = layer.__tilesetDefUid ?? definition?.tilesetDefUid ?? definition?.autoTilesetDefUid ?? -1;
    const stacked = (as: string): MapLayer[] => tileLayers(context, ldtkTiles, layer, tileset, { ...plain, name: as });
    if (layer.__type !== "IntGrid") return stacked(name);
    const values = { ...plain, cells: valueCells(context, ldtkTiles, layer, level.identifier) };
    return layer.autoLayerTiles.length > 0 ? [values, ...stacked(`${name} tiles`)] : values;
  });
}

function valueCells(context: MapImportContext, ldtkTiles: LdtkTiles, layer: LdtkLayer, level: string): MapCell[] {
  const { __identifier: name, __cWid: width, __cHei: height, intGridCsv } = layer;
  const old = new Map(layer.intGrid?.map(({ coordId, v }) => [coordId, v + 1]));
  if (intGridCsv ? intGridCsv.length !== width * height : [...old.keys()].some((i) => i >= width * height)) {
    const fault = `the values of "${name}" in "${level}" do not fit its ${width} x ${height} cells`;
    throw errorIn(context.path, "damaged-file", `${fault}. Save the project again from LDtk.`);
  }
  const cells: MapCell[] = [];
  for (const [i, value] of (intGridCsv ?? old).entries()) {
    if (value === 0) continue;
    cells.push(
      context.countCell(name, { x: i % width, y: Math.floor(i / width), tile: ldtkTiles.value(layer, value), flip: 0 }),
    );
  }
  return cells;
}

/**
 * LDtk can stack tiles in one cell, so this makes as many layers as the highest stack. The last has every cell's top
 * tile.
 */
function tileLayers(
  context: MapImportContext,
  ldtkTiles: LdtkTiles,
  layer: LdtkLayer,
  tileset: number,
  plain: MapLayer,
): MapLayer[] {
  const side = layer.__gridSize;
  const isArt = layer.__type !== "Tiles";
  const tiles = isArt ? layer.autoLayerTiles : layer.gridTiles;
  // If all tiles are off the grid by the same amount, that amount is added to the layer's offset.
  const [shiftX, shiftY] = [0, 1].map((axis) => {
    const shifts = new Set(tiles.map(({ px }) => ((px[axis] % side) + side) % side));
    return shifts.size === 1 ? [...shifts][0] : 0;
  });
  const depths = new Map<number, number>();
  const cellsByDepth = new Map<number, MapCell[]>([[0, []]]);
  for (const { px, src, f, t, a } of tiles.toReversed()) {
    const exact = [(px[0] - shiftX) / side, (px[1] - shiftY) / side];
    const [x, y] = exact.map((along) => Math.round(along) + 0);
    const tile = ldtkTiles.tile(tileset, isArt, src, t);
    if (x !== exact[0] || y !== exact[1]) context.noteUnsupported("offGrid", layer.__identifier);
    if (a !== 1) context.noteUnsupported("tileOpacity", layer.__identifier);
    if (tile.picture && tile.picture.region[2] !== side) context.noteUnsupported("tileOffset", layer.__identifier);
    const depth = depths.get(cellKey(x, y)) ?? 0;
    depths.set(cellKey(x, y), depth + 1);
    const flip = (f & 1 ? FLIP_H : 0) | (f & 2 ? FLIP_V : 0);
    getOrInsert(cellsByDepth, depth, () => []).push(context.countCell(plain.name, { x, y, tile, flip }));
  }
  return [...cellsByDepth].reverse().map(([depth, cells]) => ({
    ...plain,
    name: depth === 0 ? plain.name : `${plain.name} under${depth > 1 ? ` ${depth}` : ""}`,
    offset: [plain.offset[0] + shiftX, plain.offset[1] + shiftY],
    cells: cells.reverse(),
  }));
}

function objectOf(
  ldtkTiles: LdtkTiles,
  entity: LdtkEntity,
  grid: number,
  spareId: string,
): MapLayer["objects"][number] {
  const definition = ldtkTiles.definitions.entities.find(({ uid }) => uid === entity.defUid);
  const size: Vec2 = [entity.width ?? definition?.width ?? 0, entity.height ?? definition?.height ?? 0];
  const pivot = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
  const object = {
    kind: entity.__identifier,
    id: entity.iid ?? spareId,
    position: [entity.px[0] - pivot[0] * size[0], entity.px[1] - pivot[1] * size[1]] as const,
    size,
    properties: Object.fromEntries(entity.fieldInstances.map((field) => [field.__identifier, field.__value])),
    fields: fieldsOf(ldtkTiles.definitions, entity.fieldInstances, grid),
  };
  if (!entity.__tile) return object;
  const { tilesetUid, x, y, w, h } = entity.__tile;
  const region: Region = [x, y, w, h];
  const [tile, picture] = [ldtkTiles.tileAt(tilesetUid, region), ldtkTiles.picture(tilesetUid, region)];
  return { ...object, ...(tile && { tile }), ...(picture && { picture }) };
}
