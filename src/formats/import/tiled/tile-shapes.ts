/** Reads what Tiled's collision editor has drawn on a tile. */

import { withoutUndefined } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { cornersOf, simplePieces, tidyPoint, turnPoint } from "../../../geometry/outlines.ts";
import type { Properties } from "../../../model/properties.ts";
import type { TileCollider, TileSettings } from "../../../model/tiles/tileset.ts";
import type { TiledClasses } from "./classes.ts";
import { type GridSettings, placeInPixels, stepInPixels } from "./grid.ts";
import { propertiesOf } from "./properties.ts";
import type { TiledObject, TiledTileset } from "./schema.ts";

const ONE_WAY = /^one[\s_-]?way([\s_-]?(collision|platform))?$/i;
/** A line has no inside, so each of its pieces becomes a strip of this many pixels. */
const LINE_WIDTH = 1;

export const boxKindOf = ({ ellipse, capsule }: TiledObject): "rectangle" | "ellipse" | "capsule" =>
  ellipse ? "ellipse" : capsule ? "capsule" : "rectangle";

/** Whether a class or a property says that bodies pass through from below. It is undefined if neither says anything. */
function oneWayOf(className: string, properties: Properties): boolean | undefined {
  const name = Object.keys(properties).find((each) => ONE_WAY.test(each));
  if (name !== undefined) return [true, "true", 1].includes(properties[name] as boolean);
  return ONE_WAY.test(className) || undefined;
}

function stripsOf(line: readonly Vec2[]): Vec2[][] {
  return line.slice(1).map(([toX, toY], index): Vec2[] => {
    const [x, y] = line[index];
    const scale = LINE_WIDTH / 2 / (Math.hypot(toX - x, toY - y) || 1);
    const [right, down] = [(toY - y) * scale, (x - toX) * scale];
    return [
      [x + right, y + down],
      [toX + right, toY + down],
      [toX - right, toY - down],
      [x - right, y - down],
    ];
  });
}

/** An object's polygons, from the top left corner of the tile's picture. `top` is where the tileset's own grid starts. */
function polygonsOf(object: TiledObject, grid: GridSettings, top: number): Vec2[][] {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0, polygon, polyline } = object;
  const [left, down] = placeInPixels(grid, [x, y]);
  const own = (polygon ?? polyline)?.map(({ x, y }): Vec2 => [x, y]) ?? cornersOf(boxKindOf(object), [width, height]);
  const points = own.map((point): Vec2 => {
    const [right, below] = turnPoint(stepInPixels(grid, point), rotation);
    return [left + right, top + down + below];
  });
  const isOpen = polyline && String(points[0]) !== String(points.at(-1));
  return (isOpen ? stripsOf(points) : [points]).flatMap((each) => simplePieces(each.map(tidyPoint)));
}

/** A shape collides, unless its class is `navigation` or `occluder`. The tile may say for all that they are one-way. */
export function shapesOfTile(
  objects: readonly TiledObject[],
  tile: { className: string; properties: Properties; height: number },
  { grid: own }: TiledTileset,
  classes: TiledClasses,
): Pick<TileSettings, "collision" | "navigation" | "occluders"> {
  const isIsometric = own?.orientation === "isometric";
  const grid: GridSettings = {
    orientation: isIsometric ? "isometric" : "orthogonal",
    tilewidth: own?.width || 1,
    tileheight: own?.height || 1,
    height: 1,
  };
  const lists: Partial<Record<"collision" | "navigation" | "occluders", TileCollider[]>> = {};
  for (const object of objects) {
    const className = object.class || object.type || "";
    const properties = propertiesOf(classes.resolve(className, object.properties));
    const list = /^navigation$/i.test(className)
      ? "navigation"
      : /^occluder$/i.test(className)
        ? "occluders"
        : "collision";
    const oneWay =
      list === "collision" && (oneWayOf(className, properties) ?? oneWayOf(tile.className, tile.properties));
    const { layers } = properties;
    const settings = withoutUndefined({
      oneWay: oneWay || undefined,
      layers: typeof layers === "number" && layers >>> 0 === layers ? layers : undefined,
    });
    for (const points of polygonsOf(object, grid, isIsometric ? tile.height - grid.tileheight : 0))
      lists[list] = [...(lists[list] ?? []), { points, ...settings }];
  }
  return lists;
}
