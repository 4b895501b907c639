/** Writes what an entity shows as Tiled's objects: its own picture, text or shape, or the sprites of its scene. */

import type { GameScene } from "../../../assets/game-scene.ts";
import { keyedImageName } from "../../../assets/tilesets/transparency.ts";
import type { Entity } from "../../../model/entities/entity.ts";
import { type EntityLabel, type EntityPicture, type EntityShape, shapeOf } from "../../../model/entities/figure.ts";
import { tileSizeOf } from "../../../model/project.ts";
import { placedPicture } from "../../../resolve/entities/figures.ts";
import type { TmjObject } from "./json.ts";
import type { MapContext } from "./map-context.ts";
import { nested, type ObjectTable, type Pose2D } from "./objects.ts";
import { tiledColor } from "./properties.ts";
import { entryOfPicture, entryOfTile } from "./tile-entries.ts";

function pictureObject(context: MapContext, picture: EntityPicture, pose: Pose2D, id: number): TmjObject | undefined {
  const placed = placedPicture(context.assets, picture);
  if (!placed) return undefined;
  const { tile, frames, box } = placed;
  const { region, flip = 0, opacity, tint, borders } = picture;
  const whole = entryOfTile(tile, frames[0].picture);
  const entry = region
    ? entryOfPicture({ image: keyedImageName(frames[0].picture.image, tile.tileset.transparent), region })
    : whole;
  const slot = context.tilesets.add({ ...entry, tint: tint ?? whole.tint });
  if (borders)
    context.warn("the pictures that have borders are stretched, since Tiled cannot repeat a picture within an object.");
  return slot && context.objects.picture(pose, { slot, box, flip, opacity }, id);
}

function textOf(label: EntityLabel): TmjObject["text"] {
  const { text, font, fontSize, color, bold, italic, underline, strikeout, wrap } = label;
  const [halign, valign] = [label.align, label.verticalAlign].map((align) => (align === "centre" ? "center" : align));
  const style = { bold, italic, underline, strikeout, wrap, halign, valign };
  return { text, fontfamily: font, pixelsize: fontSize, color: color && tiledColor(color), ...style };
}

/** Returns nothing for an entity that has no figure. */
export function figureObject(context: MapContext, entity: Entity, pose: Pose2D, id: number): TmjObject | undefined {
  const { objects, project, level } = context;
  const { picture, label } = entity;
  const shown = picture && pictureObject(context, picture, pose, id);
  if (shown) return shown;
  if (label) return { ...objects.box(pose, [0, 0, ...label.size], id), text: textOf(label) };
  const shape = shapeOf(entity, tileSizeOf(project, level.level));
  return shape && { ...shapeObject(objects, shape, pose, id), opacity: shape.opacity };
}

function shapeObject(
  objects: ObjectTable,
  { kind, size = [0, 0], points }: EntityShape,
  pose: Pose2D,
  id: number,
): TmjObject {
  if (points) return objects.line(pose, points, kind === "polygon", id);
  if (kind === "rectangle") return objects.rectangle(pose, [0, 0, ...size], id);
  return { ...objects.box(pose, [0, 0, ...size], id), [kind === "capsule" ? "capsule" : "ellipse"]: true };
}

/** The sprites of a scene as it is saved. Their images are named after `name`. */
export function sceneObjects(context: MapContext, name: string, { look }: GameScene, pose: Pose2D): TmjObject[] {
  const { sheets, tilesets, objects } = context;
  return look.sprites.flatMap(({ image, region, transform: [a, b, c, d, x, y], opacity }) => {
    const across = Math.hypot(a, b);
    const slot = across > 0 && tilesets.add(entryOfPicture({ image: sheets.addSceneImage(name, image), region }));
    if (!slot) return [];
    const rotation = (Math.atan2(b, a) * 180) / Math.PI;
    const own = nested(pose, { position: [x, y], rotation, scale: [across, (a * d - b * c) / across] });
    return objects.picture(own, { slot, box: [0, 0, region[2], region[3]], flip: 0, opacity });
  });
}
