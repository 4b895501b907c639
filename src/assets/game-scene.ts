import type { Vec3 } from "../base/space.ts";
import type { Color } from "../geometry/color.ts";
import type { Transform2D } from "../geometry/transform-2d.ts";
import type { Mesh } from "../geometry/triangle.ts";
import type { Entity } from "../model/entities/entity.ts";
import type { FieldDefinition } from "../model/entities/fields.ts";
import type { Region } from "../model/image-region.ts";
import type { LevelKind } from "../model/level.ts";
import type { TileCollider } from "../model/tiles/tileset.ts";

/** What has been read of one of the game's own Godot scenes, of which entities and parts are instances. */
export interface GameScene {
  /** The kind of level that its root can be placed in. It is left out for a plain node, and for a binary scene. */
  kind?: LevelKind;
  /** The `@export` variables of its root's script. */
  fields: readonly FieldDefinition[];
  /**
   * The other names that its root accepts, such as `visible` or a variable that is not exported. It is left out if any
   * name may be good, as with a C# script or one that has `_set`.
   */
  otherProperties?: readonly string[];
  /** Every class that its root is: its scripts' names, and Godot's. It is left out if they are not all known. */
  classes?: readonly string[];
  /** The rotation and the scale of its root, as an entity has them. A new entity starts with these, as it would in Godot. */
  pose?: Pick<Entity, "rotation" | "scale">;
  look: SceneLook;
}

/** What the editor draws for a scene. It is all in the root's own space: metres in 3D, and pixels in 2D. */
export interface SceneLook {
  /** All of a 3D scene's triangles. A Sprite3D is two of them. */
  mesh: Mesh;
  /** A 2D scene's sprites, from back to front. */
  sprites: readonly SceneSprite[];
  lights: readonly SceneLight[];
  /** The shapes of a 2D scene's static and animatable bodies that the starter player meets. */
  colliders?: readonly TileCollider[];
}

export interface SceneSprite {
  /** The image as it is stored: PNG, JPEG, WebP or SVG. Sprites of one file share this object. */
  image: { mimeType: string; bytes: Uint8Array };
  region: Region;
  /** Takes the region's own pixels, with (0, 0) at its top left, to the root's. */
  transform: Transform2D;
  opacity: number;
}

/** A light, in the terms that Godot has for it. */
export interface SceneLight {
  /** A 2D light is `[x, 0, y]`. */
  position: Vec3;
  color: Color;
  energy: number;
  range: number;
  /** A spot's direction, and its degrees from the middle to the edge. */
  spot?: { direction: Vec3; angle: number };
  /** A model's sun shines on the whole level, in the direction of its `spot`. */
  isSun?: boolean;
}

export const NO_LOOK: SceneLook = { mesh: [], sprites: [], lights: [] };
