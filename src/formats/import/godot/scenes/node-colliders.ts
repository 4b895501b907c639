import type { Affine } from "../../../../assets/kits/tile-model.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { TileCollider } from "../../../../model/tiles/tileset.ts";
import { applyBasis, within } from "../../affine.ts";
import type { Fields } from "../fields.ts";
import type { Resources } from "../resources.ts";
import { transform2D } from "./node-transforms.ts";
import type { TreeNode } from "./tree-node.ts";

const STANDING_BODIES = ["StaticBody2D", "AnimatableBody2D"];
/** How many corners a circle is given. */
const CORNERS = 16;

export function pointsIn(fields: Fields, key: string): Vec2[] {
  return fields.packed(key, 2).flatMap((x, index, all): Vec2[] => (index % 2 === 0 ? [[x, all[index + 1]]] : []));
}

export function capsule(radius: number, height: number): Vec2[] {
  return Array.from({ length: CORNERS }, (_, index): Vec2 => {
    const angle = ((index + 0.5) / CORNERS) * 2 * Math.PI;
    return [radius * Math.cos(angle), radius * Math.sin(angle) + Math.sign(Math.sin(angle)) * (height / 2 - radius)];
  });
}

/** The outline of each kind of shape, with Godot's defaults. */
export const OUTLINES: Record<string, (shape: Fields) => Vec2[]> = {
  RectangleShape2D(shape) {
    const [x, y] = shape.vec2("size", [20, 20]).map((side) => side / 2);
    return [
      [-x, -y],
      [x, -y],
      [x, y],
      [-x, y],
    ];
  },
  CircleShape2D: (shape) => capsule(shape.number("radius", 10), 2 * shape.number("radius", 10)),
  CapsuleShape2D: (shape) => capsule(shape.number("radius", 10), shape.number("height", 30)),
  ConvexPolygonShape2D: (shape) => pointsIn(shape, "points"),
  SegmentShape2D: (shape) => [shape.vec2("a", [0, 0]), shape.vec2("b", [0, 10])],
};

async function outlineOf(resources: Resources, node: TreeNode): Promise<Vec2[]> {
  if (node.type === "CollisionPolygon2D") return pointsIn(node.properties, "polygon");
  const reference = node.type === "CollisionShape2D" ? node.reference("shape") : undefined;
  const shape = reference && (await resources.follow(reference.document, reference.value));
  return shape && Object.hasOwn(OUTLINES, shape.type) ? OUTLINES[shape.type](shape.properties) : [];
}

/** The collider that a node gives to a 2D body on the first collision layer, which lies at `bodyPlace`. */
export async function colliderOf(
  resources: Resources,
  node: TreeNode,
  bodyPlace: Affine,
): Promise<TileCollider | undefined> {
  const { parent: body, properties } = node;
  if (!body || !STANDING_BODIES.includes(body.type) || !(body.properties.number("collision_layer", 1) & 1))
    return undefined;
  const outline = properties.flag("disabled") ? [] : await outlineOf(resources, node);
  if (outline.length < 2) return undefined;
  const place = within(bodyPlace, transform2D(properties));
  const points = outline.map((point): Vec2 => {
    const [x, y] = applyBasis(place, [...point, 0]);
    return [x + place[3][0], y + place[3][1]];
  });
  return { points, oneWay: properties.flag("one_way_collision") };
}
