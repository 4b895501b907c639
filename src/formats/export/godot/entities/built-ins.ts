/** What the stock nodes of the built-in entity types have in common in 2D and 3D. */

import type { Vec3 } from "../../../../base/space.ts";
import type { BuiltInType } from "../../../../model/entities/fields.ts";
import type { Properties } from "../../../../model/properties.ts";
import type { AssetReferences } from "../asset-references.ts";
import { type NodeProperties, real, type SceneText } from "../text.ts";

/** What a built-in type's node is made from. */
export interface BuiltInSource {
  /** The value of each of the type's own fields. Lengths are in cells. */
  values: Properties;
  /** The size of a cell, in metres or pixels. */
  extent: Vec3;
  /** The path that the node will have. */
  path: string;
  scene: SceneText;
  links: AssetReferences;
}

export interface StockNode {
  type: string;
  properties?: NodeProperties;
  group?: string;
  /** An area's CollisionShape. */
  shape?: NodeProperties;
}

export type StockNodes = Record<BuiltInType, (source: BuiltInSource) => StockNode>;

export const TRIGGERS = "triggers";
export const DOORS = "doors";

/** How far a light shines or a sound is heard. Where cells are oblong, their shorter side counts. */
export const rangeOf = ({ values, extent }: BuiltInSource): number =>
  (values.range as number) * Math.min(extent[0], extent[2]);

export function soundProperties(source: BuiltInSource): NodeProperties {
  const { values, path, scene, links } = source;
  const file = values.file as string;
  const stream = links.has(file) ? links.link(scene, "AudioStream", file) : undefined;
  // A player can loop Ogg and MP3 by itself. A WAV loops only if it was imported so, and is otherwise started again.
  const canLoop = /\.(ogg|mp3)$/i.test(file);
  if (stream && values.loop && !canLoop) scene.connect(path, "finished", "play");
  return {
    stream,
    volume_db: real(values.volume as number),
    autoplay: String(values.autoplay),
    max_distance: real(rangeOf(source)),
    "parameters/looping": stream && canLoop ? String(values.loop) : undefined,
  };
}

/** Writes the numbers of a curve whose sections are straight: each point has two empty handles in front of it. */
export const curveNumbers = (points: readonly (readonly number[])[]): string =>
  points.flatMap((point) => [...point.flatMap(() => [0, 0]), ...point].map(real)).join(", ");
