import { getOrInsert } from "../../../../base/collections.ts";
import type { Vec2, Vec3 } from "../../../../base/space.ts";
import { toRadians } from "../../../../geometry/rotation.ts";
import type { ValueType } from "../../../../model/entities/fields.ts";
import { referencesIn } from "../../../../model/entities/references.ts";
import { FLIP_V, type Flip, type ImageRegion, TRANSPOSE } from "../../../../model/image-region.ts";
import type { Properties, PropertyValue } from "../../../../model/properties.ts";
import { footprintOf, type PartRule } from "../../../../model/settings/part-rules.ts";
import { type EntityDefinition, fieldNamed } from "../../../../resolve/entities/definitions.ts";
import { toCells } from "../../../../resolve/entities/entity-space.ts";
import { type LevelEntity, nodeNameOf } from "../../../../resolve/entities/level-entities.ts";
import type { FoundPart, Part } from "../../../../resolve/parts/part.ts";
import { colliderPolygon, spritesOf } from "../../../../resolve/parts/shape.ts";
import { beforeDecks } from "../../../../resolve/walking/before-decks.ts";
import type { WalkGrid } from "../../../../resolve/walking/walk-grid.ts";
import type { AssetReferences } from "../asset-references.ts";
import type { EntityFields, FieldOwner } from "../entities/entity-fields.ts";
import {
  childPath,
  dictionary,
  float,
  type NodeProperties,
  quote,
  real,
  type SceneText,
  vector2,
  vector2s,
} from "../text.ts";
import { trueIf, valueText, vectorUnless } from "../values.ts";
import { spriteFlips } from "./sprite-flips.ts";

/** The size of a cell in pixels: `cell` in the layer, and `art` in the sprites and scenes that are scaled to fit it. */
export interface CellSizes {
  cell: Vec2;
  art: Vec2;
}

export const scaleOf = ({ cell, art }: CellSizes): Vec2 => [cell[0] / art[0], cell[1] / art[1]];

/** The step in z-index from one deck number to the next, which leaves room for the bodies that walk on a deck. */
export const DECK_Z = 10;

/** Adds parts to a scene. */
export class PartNodes {
  private readonly scene: SceneText;
  private readonly links: AssetReferences;
  private readonly fields: EntityFields;
  /** The size of the cells that points are given in, in pixels. */
  private readonly extent: Vec3;
  /** The decks that parts may stand in front of. */
  private readonly walkGrid: WalkGrid | undefined;
  private readonly shapes = new Map<string, string>();

  constructor(scene: SceneText, links: AssetReferences, fields: EntityFields, extent: Vec3, walkGrid?: WalkGrid) {
    this.scene = scene;
    this.links = links;
    this.fields = fields;
    this.extent = extent;
    this.walkGrid = walkGrid;
  }

  add(of: LevelEntity, parent: string, ofLayer: CellSizes): void {
    const sizes = { ...ofLayer, art: of.part?.rule?.tileSize ?? ofLayer.art };
    const [name, found, definition] = [nodeNameOf(of), of.part as FoundPart, of.definition as EntityDefinition];
    const { part, rule, position, source } = found;
    const isDrawn = rule?.scene !== undefined || rule?.sprite !== undefined || rule?.collision !== undefined;
    const placed: NodeProperties = {
      position: vector2(position),
      rotation: source?.rotation ? real(toRadians(source.rotation)) : undefined,
      scale: isDrawn ? vectorUnless(1, scaleOf(sizes)) : undefined,
    };
    const [scaleX, scaleY] = isDrawn ? scaleOf(sizes) : [1, 1];
    const { type, fields } = of.entity;
    const extent = toCells(this.extent, [scaleX, 1, scaleY]);
    const owner: FieldOwner = { path: childPath(parent, name), definition, fields, extent, isPart: true };
    // The properties have a reference only as the level stores it, so such a part also gets an entity's metadata.
    const metadata = {
      ...metadataOf(part, definition),
      ...(referencesIn(fields).length > 0 && this.fields.metadata(type, owner)),
    };
    if (rule?.scene) {
      const scene = this.links.link(this.scene, "PackedScene", rule.scene);
      const withLengths = { ...owner, fields: { ...lengthsOf(part, rule), ...fields } };
      const { properties, nodePaths } = this.fields.assignments(withLengths);
      this.scene.instance(name, scene, parent, { ...placed, ...properties, ...metadata }, nodePaths);
    } else if (rule && isDrawn) {
      const node = this.scene.node(name, rule.collision ? "StaticBody2D" : "Node2D", parent, {
        ...placed,
        ...metadata,
      });
      spritesOf(part, rule, sizes.art, found.flip).forEach(({ picture, centre, flip }, index) => {
        const sprite = this.sprite(`Sprite${index}`, node, picture, centre, flip);
        if (rule.grow === "single" && !source) this.overDecks(sprite, part, picture, flip, sizes.art);
      });
      if (rule.collision)
        this.collider(
          node,
          colliderPolygon(part, rule.grow, sizes.art, footprintOf(rule)),
          rule.collision === "one-way",
        );
    } else {
      const node = this.scene.node(name, "Marker2D", parent, { ...placed, ...metadata });
      if (!source?.picture || !this.links.has(source.picture.image)) return;
      const [[width, height], { region }] = [source.size, source.picture];
      this.sprite("Sprite", node, source.picture, [width / 2, height / 2], source.flip ?? 0, [
        width / region[2],
        height / region[3],
      ]);
    }
  }

  /** Draws a sprite's top again, over the decks that pass behind it. Its foot stays among the bodies on the ground. */
  private overDecks(sprite: string, { x, y }: Part, { image, region }: ImageRegion, flip: Flip, art: Vec2): void {
    const [left, top, width, height] = region;
    const before = this.walkGrid && beforeDecks(this.walkGrid, [x, y], [width / art[0], height / art[1]]);
    if (!before || flip & TRANSPOSE) return;
    const foot = before.rowsOnGround * art[1];
    const upper: ImageRegion = { image, region: [left, flip & FLIP_V ? top + foot : top, width, height - foot] };
    this.sprite("OverDeck", sprite, upper, [0, -foot / 2], flip, [1, 1], (before.deckNumber + 1) * DECK_Z - 1);
  }

  private sprite(
    name: string,
    parent: string,
    { image, region }: ImageRegion,
    centre: Vec2,
    flip: Flip,
    scale: Vec2 = [1, 1],
    zIndex?: number,
  ): string {
    const { rotation, ...flips } = spriteFlips(flip);
    return this.scene.node(name, "Sprite2D", parent, {
      z_index: zIndex?.toString(),
      position: vector2(centre),
      rotation,
      scale: vectorUnless(1, scale),
      texture: this.links.link(this.scene, "Texture2D", image),
      ...flips,
      region_enabled: "true",
      region_rect: `Rect2(${region.join(", ")})`,
      region_filter_clip_enabled: "true",
    });
  }

  private collider(parent: string, outline: readonly Vec2[], oneWay: boolean): void {
    const points = vector2s(outline);
    const id = `shape_${this.shapes.size}`;
    const shape = getOrInsert(this.shapes, points, () => this.scene.internal("ConvexPolygonShape2D", id, { points }));
    this.scene.node("Shape", "CollisionShape2D", parent, { shape, one_way_collision: trueIf(oneWay) });
  }
}

function lengthsOf({ length, height }: Part, { lengthProperty, heightProperty }: PartRule): Record<string, number> {
  return {
    ...(lengthProperty && { [lengthProperty]: length }),
    ...(heightProperty && { [heightProperty]: height ?? 1 }),
  };
}

/** Writes properties as they are stored, except that a whole number stays a float if its field is one. */
function propertiesText(properties: Properties, definition: EntityDefinition): string {
  const text = (value: PropertyValue, type: ValueType | undefined): string => {
    if (Array.isArray(value)) return `[${value.map((item) => text(item, type?.of)).join(", ")}]`;
    return typeof value === "number" && type?.type === "float" ? float(value) : valueText(value);
  };
  const entries = Object.entries(properties).map(([name, value]) => [name, text(value, fieldNamed(definition, name))]);
  return dictionary(Object.fromEntries(entries));
}

function metadataOf({ kind, length, height, properties, object }: Part, definition: EntityDefinition): NodeProperties {
  return {
    "metadata/kind": quote(kind),
    "metadata/length": String(length),
    "metadata/height": height?.toString(),
    "metadata/properties": properties && propertiesText(properties, definition),
    "metadata/size": object && vector2(object.size),
    "metadata/points": object?.points && vector2s(object.points),
  };
}
