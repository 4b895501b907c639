import type { Vec2 } from "../../../base/space.ts";
import type { MapImportContext } from "../maps/context.ts";
import type { MapLayer } from "../maps/tile-map.ts";
import type { LdtkLevel } from "./schema.ts";

/** A level's background image, as a layer. Its path is relative to the folder of the `project` file. */
export async function backgroundOf(
  context: MapImportContext,
  project: string,
  { bgRelPath, bgPos, __bgPos: placing, bgPivotX, bgPivotY, pxWid, pxHei, identifier }: LdtkLevel,
  tileSize: Vec2,
): Promise<MapLayer[]> {
  if (!bgRelPath) return [];
  const file = await context.find(project, bgRelPath);
  const size = file && (await context.measure(file));
  if (!file || !size) {
    const fault = file ? "cannot be read" : "is not there";
    context.warnOfArt(`the background of "${identifier}", ${bgRelPath}, ${fault}. Put it back, or choose another.`);
    return [];
  }
  const layer = { name: "Background image", visible: true, tileSize, opacity: 1, objects: [] };
  const path = context.pathOf(file);
  if (bgPos === "Repeat") {
    // The copies fill the level, and one of them lies at its pivot.
    const start = (length: number, own: number, pivot: number): number =>
      ((((own - length) * pivot) % own) + own) % own;
    const region = [start(pxWid, size[0], bgPivotX), start(pxHei, size[1], bgPivotY), pxWid, pxHei] as const;
    return [{ ...layer, offset: [0, 0], style: { image: { path, region } } }];
  }
  const { topLeftPx: offset = [0, 0], scale = [1, 1], cropRect = [0, 0, ...size] } = placing ?? {};
  const image = { path, ...(String(cropRect) !== String([0, 0, ...size]) && { region: cropRect }) };
  return [{ ...layer, offset, style: { image, ...(String(scale) !== "1,1" && { scale }) } }];
}
