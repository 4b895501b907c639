import { errorIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { FLIP_H, FLIP_V } from "../../../model/image-region.ts";
import type { MapImportContext } from "../maps/context.ts";
import type { MapCell, MapLayer } from "../maps/tile-map.ts";
import { objectOf } from "./entities.ts";
import type { Definitions, LdtkLayer, LdtkLevel } from "./schema.ts";
import { stack } from "./stacking.ts";
import type { LdtkTiles } from "./tiles.ts";

type LayerDefinition = Definitions["layers"][number];

/** Returns a level's layers from back to front. LDtk lists them in the opposite order. */
export function layersOf(context: MapImportContext, ldtkTiles: LdtkTiles, level: LdtkLevel): MapLayer[] {
  return (level.layerInstances ?? []).toReversed().flatMap((layer) => {
    const { __identifier: name, __gridSize: side, visible, __opacity: opacity } = layer;
    const definition = ldtkTiles.definitions.layers.find(({ uid }) => uid === layer.layerDefUid);
    const placed = placementOf(layer, level, definition);
    const plain: MapLayer = { name, visible, tileSize: [side, side], ...placed, opacity, objects: [] };
    if (layer.__type === "Entities") {
      return {
        ...plain,
        objects: layer.entityInstances.map((entity, i) => objectOf(ldtkTiles, entity, side, `${name}-${i}`)),
      };
    }
    const stacked = (as: string): MapLayer[] =>
      tileLayers(context, ldtkTiles, layer, definition, { ...plain, name: as });
    if (layer.__type !== "IntGrid") return stacked(name);
    const values = { ...plain, cells: valueCells(context, ldtkTiles, layer, level.identifier) };
    return layer.autoLayerTiles.length > 0 ? [values, ...stacked(`${name} tiles`)] : values;
  });
}

/**
 * LDtk's parallax factor is how far a layer goes along with the camera. Such a layer is drawn smaller, as if it were
 * farther away, or else lies in its own place when the camera is at the middle of the level.
 */
function placementOf(
  layer: LdtkLayer,
  { pxWid, pxHei }: LdtkLevel,
  definition: LayerDefinition | undefined,
): Pick<MapLayer, "offset" | "style"> {
  const { parallaxFactorX: across = 0, parallaxFactorY: down = 0, parallaxScaling } = definition ?? {};
  const [x, y] = [layer.__pxTotalOffsetX, layer.__pxTotalOffsetY];
  if (!across && !down) return { offset: [x, y] };
  const rest = (factor: number): number => Number((1 - factor).toFixed(6));
  const parallax: Vec2 = [rest(across), rest(down)];
  if (!parallaxScaling) return { offset: [x, y], style: { parallax, parallaxOrigin: [pxWid / 2, pxHei / 2] } };
  const scale = Math.max(0.01, parallax[0]);
  return { offset: [x, y], style: { parallax, ...(scale !== 1 && { scale: [scale, scale] }) } };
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

/** LDtk can stack tiles, so this makes as many layers as it takes to draw them in their order. */
function tileLayers(
  context: MapImportContext,
  ldtkTiles: LdtkTiles,
  layer: LdtkLayer,
  definition: LayerDefinition | undefined,
  plain: MapLayer,
): MapLayer[] {
  const side = layer.__gridSize;
  const isArt = layer.__type !== "Tiles";
  const tiles = isArt ? layer.autoLayerTiles : layer.gridTiles;
  const tileset = layer.__tilesetDefUid ?? definition?.tilesetDefUid ?? definition?.autoTilesetDefUid ?? -1;
  const tileSide = ldtkTiles.sideOf(tileset) ?? side;
  // If all tiles are off the grid by the same amount, that amount is added to the layer's offset.
  const common = [0, 1].map((axis) => {
    const shifts = new Set(tiles.map(({ px }) => ((px[axis] % side) + side) % side));
    return shifts.size === 1 ? [...shifts][0] : 0;
  });
  const cells = tiles.map(({ px, src, f, t, a: opacity }) => {
    const [x, y] = px.map((pixels, axis) => Math.round((pixels - common[axis]) / side) + 0);
    const tile = ldtkTiles.tile(tileset, isArt, src, t);
    const flip = (f & 1 ? FLIP_H : 0) | (f & 2 ? FLIP_V : 0);
    const shift: Vec2 = [px[0] - common[0] - x * side, px[1] - common[1] - y * side];
    const alternative = ldtkTiles.alternative(tileset, tile, { flip, shift, opacity });
    const cell = context.countCell(plain.name, { x, y, tile, flip, ...(alternative && { alternative }) });
    return { x, y, corner: px, cell };
  });
  // The pivot says where a tile of another size lies in its cell.
  const [right, down] = [definition?.tilePivotX ?? 0, definition?.tilePivotY ?? 0].map(
    (pivot, axis) => (common[axis] + pivot * (side - tileSide)) * (plain.style?.scale?.[axis] ?? 1),
  );
  const layers = stack(cells, tileSide).map(
    (stacked, depth): MapLayer => ({
      ...plain,
      name: depth === 0 ? plain.name : `${plain.name} under${depth > 1 ? ` ${depth}` : ""}`,
      offset: [plain.offset[0] + right, plain.offset[1] + down],
      cells: stacked.map(({ cell }) => cell),
    }),
  );
  return layers.reverse();
}
