/** Writes what an entity shows by itself, as children of its node. */

import type { AssetStore } from "../../../../assets/store.ts";
import { flipStep } from "../../../../assets/tilesets/placement.ts";
import { keyedImageName } from "../../../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { to2D, type Vec2 } from "../../../../base/space.ts";
import { cornersOf, simplePieces } from "../../../../geometry/outlines.ts";
import type { Entity } from "../../../../model/entities/entity.ts";
import { type EntityPicture, type EntityShape, shapeOf } from "../../../../model/entities/figure.ts";
import { type ImageRegion, type Region, TRANSPOSE } from "../../../../model/image-region.ts";
import type { GridSpace } from "../../../../model/tiles/grid.ts";
import type { LayerStyle } from "../../../../model/tiles/layer-style.ts";
import type { TileCollider } from "../../../../model/tiles/tileset.ts";
import { type PlacedPicture, placedPicture } from "../../../../resolve/entities/figures.ts";
import type { AssetReferences } from "../asset-references.ts";
import { curveNumbers } from "../entities/built-ins.ts";
import { dictionary, float, quote, real, type SceneText, vector2, vector2s } from "../text.ts";
import { trueIf, vectorUnless } from "../values.ts";
import { labelNode } from "./label-node.ts";
import { spriteFlips } from "./sprite-flips.ts";
import { simplePolygons } from "./tiles/tile-polygons.ts";
import { HAIR } from "./tiles/tile-shape.ts";

const TILED = "1";
const rectOf = ({ region }: ImageRegion): string => `Rect2(${region.join(", ")})`;

/** Multiplies `#rrggbb` or `#rrggbbaa` colours and an opacity. It gives nothing for plain white. */
export function modulateOf(tints: readonly (string | undefined)[], opacity = 1): string | undefined {
  const channels = [1, 3, 5, 7].map((at) =>
    tints.reduce(
      (product, tint) => (product * Number.parseInt(tint?.slice(at, at + 2) || "ff", 16)) / 255,
      at === 7 ? opacity : 1,
    ),
  );
  return channels.every((channel) => channel === 1) ? undefined : `Color(${channels.map(real).join(", ")})`;
}

export class FigureNodes {
  private readonly scene: SceneText;
  private readonly links: AssetReferences;
  private readonly assets: Pick<AssetStore, "tilesets">;
  private readonly space: GridSpace;

  /** `space` is the level's grid. */
  constructor(scene: SceneText, links: AssetReferences, assets: Pick<AssetStore, "tilesets">, space: GridSpace) {
    this.scene = scene;
    this.links = links;
    this.assets = assets;
    this.space = space;
  }

  /** A shape becomes a node only if `isBare`, which says that the entity's own node is a plain marker. */
  add(entity: Entity, path: string, { collides, offset }: LayerStyle, isBare: boolean, material?: string): void {
    const { picture, label } = entity;
    const placed = picture && placedPicture(this.assets, picture);
    if (picture && placed) {
      this.addPicture(path, picture, { ...placed, box: this.offHalves(entity, placed.box, offset) }, material);
      if (collides !== false && !picture.region) this.addBodies(path, placed);
    }
    if (label) {
      const [type, properties] = labelNode(this.scene, label);
      this.scene.node("Label", type, path, { material, ...properties });
    }
    const shape = isBare && !picture && !label && shapeOf(entity, this.space.size);
    if (shape) this.addShape(path, shape);
  }

  /** Godot draws a picture that starts on half a pixel unevenly. A hair more makes it round up, as Tiled does. */
  private offHalves({ at, rotation }: Entity, box: Region, layerOffset: Vec2 = [0, 0]): Region {
    if (rotation) return box;
    const [left, top] = this.space.pixelOf(to2D(at)).map((place, axis) => {
      const fraction = Math.abs(place + layerOffset[axis] + box[axis]) % 1;
      return box[axis] + (Math.abs(fraction - 0.5) < HAIR / 2 ? HAIR : 0);
    });
    return [left, top, box[2], box[3]];
  }

  private addPicture(
    parent: string,
    picture: EntityPicture,
    { tile, frames, box }: PlacedPicture,
    material?: string,
  ): void {
    const { scene, links } = this;
    const { flip = 0, borders } = picture;
    const imageOf = ({ image }: ImageRegion): string => keyedImageName(image, tile.tileset.transparent);
    if (!frames.every((frame) => links.has(imageOf(frame.picture)))) return;
    const textureOf = (shown: ImageRegion): string => links.link(scene, "Texture2D", imageOf(shown));
    const [[left, top, across, down], first] = [box, frames[0].picture];
    const [width, height] = flipStep([across, down], flip & TRANSPOSE);
    const { rotation, ...flips } = spriteFlips(flip);
    const common = {
      modulate: modulateOf([picture.tint, tile.settings.tint], picture.opacity),
      material,
      rotation,
    };
    const centre: Vec2 = [left + across / 2, top + down / 2];
    if (borders) {
      const sides = ["left", "top", "right", "bottom"];
      scene.node("Sprite", "NinePatchRect", parent, {
        ...common,
        ...Object.fromEntries(
          sides.map((side, index) => [
            `offset_${side}`,
            float(centre[index % 2] + [-width, -height, width, height][index] / 2),
          ]),
        ),
        scale: vectorUnless(1, [flips.flip_h ? -1 : 1, flips.flip_v ? -1 : 1]),
        pivot_offset: vector2([width / 2, height / 2]),
        texture: textureOf(first),
        region_rect: rectOf(first),
        ...Object.fromEntries(sides.map((side, index) => [`patch_margin_${side}`, String(borders[index])])),
        axis_stretch_horizontal: TILED,
        axis_stretch_vertical: TILED,
      });
      return;
    }
    const sprite = {
      position: vector2(centre),
      ...common,
      scale: vectorUnless(1, [width / first.region[2], height / first.region[3]]),
    };
    if (frames.length === 1) {
      const region = { region_enabled: "true", region_rect: rectOf(first), region_filter_clip_enabled: "true" };
      scene.node("Sprite", "Sprite2D", parent, { ...sprite, texture: textureOf(first), ...flips, ...region });
      return;
    }
    const frameTexts = frames.map(({ picture: shown, duration }) => {
      const texture = scene.sharedInternal("AtlasTexture", {
        atlas: textureOf(shown),
        region: rectOf(shown),
        filter_clip: "true",
      });
      return dictionary({ duration: float(duration / 100), texture });
    });
    // At ten frames a second, a frame's relative duration is in tenths of a second.
    const animation = dictionary({
      frames: `[${frameTexts.join(", ")}]`,
      loop: "true",
      name: '&"default"',
      speed: "10.0",
    });
    const sprite_frames = scene.sharedInternal("SpriteFrames", { animations: `[${animation}]` });
    scene.node("Sprite", "AnimatedSprite2D", parent, {
      ...sprite,
      sprite_frames,
      autoplay: quote("default"),
      ...flips,
    });
  }

  /** A body lies on one set of collision layers, so a tile whose colliders differ in those has several. */
  private addBodies(parent: string, { tile, pointOf }: PlacedPicture): void {
    const { scene } = this;
    const { collision = [], occluders = [] } = tile.settings;
    const bodies = new Map<number, TileCollider[]>();
    for (const collider of simplePolygons(collision))
      getOrInsert(bodies, collider.layers ?? 1, () => []).push(collider);
    for (const [number, [layers, colliders]] of [...bodies].entries()) {
      const body = scene.node(numbered("Body", number), "StaticBody2D", parent, { collision_layer: String(layers) });
      for (const [index, { points, oneWay }] of colliders.entries()) {
        const polygon = vector2s(points.map(pointOf));
        scene.node(numbered("Shape", index), "CollisionPolygon2D", body, {
          polygon,
          one_way_collision: trueIf(oneWay),
        });
      }
    }
    for (const [index, { points }] of simplePolygons(occluders).entries()) {
      const occluder = scene.sharedInternal("OccluderPolygon2D", { polygon: vector2s(points.map(pointOf)) });
      scene.node(numbered("Occluder", index), "LightOccluder2D", parent, { occluder });
    }
  }

  /** A line is a path. Any other shape is an area that notices bodies, and that lies on no layer, so nothing notices it. */
  private addShape(parent: string, { kind, size = [0, 0], points = [] }: EntityShape): void {
    const { scene } = this;
    if (kind === "polyline") {
      const _data = dictionary({ points: `PackedVector2Array(${curveNumbers(points)})` });
      const curve = scene.sharedInternal("Curve2D", { _data, point_count: String(points.length) });
      if (points.length > 1) scene.node("Path", "Path2D", parent, { curve });
      return;
    }
    const [short, long] = [Math.min(...size), Math.max(...size)];
    const pieces = simplePieces(kind === "polygon" ? points : cornersOf(kind, size));
    if (pieces.length === 0) return;
    const area = scene.node("Area", "Area2D", parent, { collision_layer: "0" });
    if (kind === "polygon" || short < 0 || (kind === "ellipse" && short < long)) {
      for (const [index, piece] of pieces.entries())
        scene.node(numbered("Shape", index), "CollisionPolygon2D", area, { polygon: vector2s(piece) });
      return;
    }
    const shape =
      kind === "rectangle"
        ? scene.sharedInternal("RectangleShape2D", { size: vector2(size) })
        : short === long
          ? scene.sharedInternal("CircleShape2D", { radius: real(short / 2) })
          : scene.sharedInternal("CapsuleShape2D", { radius: real(short / 2), height: real(long) });
    const rotation = kind === "capsule" && size[0] > size[1] ? real(Math.PI / 2) : undefined;
    scene.node("Shape", "CollisionShape2D", area, { position: vector2([size[0] / 2, size[1] / 2]), rotation, shape });
  }
}

const numbered = (name: string, index: number): string => (index === 0 ? name : `${name}${index + 1}`);
