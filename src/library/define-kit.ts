import { isBuiltIn } from "../assets/kits/families.ts";
import type { Shape } from "../assets/kits/kit.ts";
import { TIERS } from "../assets/kits/shape-rules.ts";
import { NAMED_INCLINES, slopeNameIn } from "../assets/slopes/slope-shapes.ts";
import { AssetStore } from "../assets/store.ts";
import { errorOf, quoteAll } from "../base/problem.ts";
import type { Vec3 } from "../base/space.ts";
import { mapVec3 } from "../base/space.ts";
import type { Color } from "../geometry/color.ts";
import { hexColor, isHexColor, WHITE } from "../geometry/color.ts";
import type { Material } from "../geometry/material.ts";
import { PLAIN } from "../geometry/material.ts";
import type { Mesh } from "../geometry/triangle.ts";
import { cross, normalize, subtract } from "../geometry/vector.ts";
import { vertex } from "../geometry/vertex.ts";
import { BLOB_MASKS } from "../model/mask.ts";
import type { Collision } from "../model/project.ts";
import type { PublicProject } from "./project.ts";
import { assetsOf, giveAssets } from "./project.ts";

/** Counter-clockwise triangles within a cell, which is the cube from (0, 0, 0) to (1, 1, 1). North is -Z. */
export interface ShapeGeometry {
  /** Three numbers for each vertex. */
  positions: ArrayLike<number>;
  /** Three vertex numbers for each triangle. Without them, each three vertices are a triangle. */
  indices?: ArrayLike<number>;
}

export interface ShapeDefinition extends ShapeGeometry {
  /**
   * The name by which a cell pins the shape, and which `inspect` shows. By default it is the shape's index in the list.
   * A name such as `slope_1of2` makes it the kit's shape for that piece of a slope. With a weight of 0, the name
   * `diagonal` makes it the model for diagonal edges.
   */
  name?: string;
  /** The neighbours that it is modelled for. Turning it gives the other masks. A shape without a mask fits anywhere. */
  mask?: number;
  tier?: "top" | "covered" | "floating" | "hanging";
  /** Its share among the shapes for one mask: 1 by default. */
  weight?: number;
  /** Three numbers for each vertex. Without them, the shape is shaded flat. */
  normals?: ArrayLike<number>;
  /** The colour, written as `#rrggbb`. It is white by default. */
  color?: string;
  /** A simpler mesh to collide with. */
  collider?: ShapeGeometry;
}

export interface KitDefinition {
  shapes: readonly ShapeDefinition[];
  /** `ground`, the default, bears other cells. A `slope` rises northward and turns to face a ledge. `scenery` does neither. */
  role?: "ground" | "slope" | "scenery";
  /** The collision is `solid` by default. */
  collision?: Collision;
  /** Corner neighbours make no difference, as for a fence. */
  sidesOnly?: boolean;
}

const MATERIAL: Material = { ...PLAIN, color: WHITE };

/**
 * Gives a project a kit that is made in code, which its families can then name. Such a kit cannot be saved, so
 * `saveProject` refuses a project whose families name it.
 *
 * ```ts
 * defineKit(project, "crystal", { shapes: [{ positions, indices, color: "#88ccff" }] });
 * project.families = [...project.families, { name: "ice", kit: "crystal", joins: [] }];
 * ```
 */
export function defineKit(project: PublicProject, name: string, definition: KitDefinition): void {
  const { shapes, role = "ground", collision = "solid", sidesOnly } = definition;
  const refuse = (fault: string): never => {
    throw errorOf("invalid-kit", `Kit "${name}": ${fault}`);
  };
  if (isBuiltIn(name)) refuse("that is the name of a built-in kit. Choose another.");
  if (!shapes.some(({ weight = 1, name = "" }) => weight > 0 && !slopeNameIn(name)))
    refuse("it needs a shape whose weight is above 0.");
  const made = shapes.map((shape, index) => {
    const { name: shapeName = String(index) } = shape;
    return shapeFrom(shapeName, shape, (fault) => refuse(`shape "${shapeName}" ${fault}`));
  });
  const assets = assetsOf(project);
  const kits = new Map(assets.kits).set(name, { role, collision, sidesOnly, shapes: made });
  giveAssets(project, new AssetStore({ ...assets, kits }));
}

type Refuse = (fault: string) => never;

function shapeFrom(name: string, definition: ShapeDefinition, refuse: Refuse): Shape {
  const { mask, tier, weight, color = "#ffffff" } = definition;
  if (mask !== undefined && !BLOB_MASKS.includes(mask))
    refuse(`has the mask ${mask}. Give one of the 47, in which a corner needs both sides next to it.`);
  if (tier !== undefined && !TIERS.includes(tier)) refuse(`has the tier "${tier}". Give one of ${quoteAll(TIERS)}.`);
  if (weight !== undefined && !(weight >= 0 && weight < Infinity)) refuse(`has the weight ${weight}. Give 0 or more.`);
  if (!isHexColor(color)) refuse(`has the colour "${color}". Give one such as #ffcc00.`);
  const mesh = meshFrom(definition, hexColor(color), refuse);
  const collider =
    definition.collider && meshFrom(definition.collider, WHITE, (fault) => refuse(`has a collider that ${fault}`));
  const shape = { name, mask, tier, weight, mesh: () => mesh, ...(collider && { collider: () => collider }) };
  const incline = NAMED_INCLINES.get(slopeNameIn(name) ?? "");
  return incline ? { ...shape, incline, weight: 0 } : shape;
}

function meshFrom(
  { positions, normals, indices }: ShapeGeometry & Pick<ShapeDefinition, "normals">,
  color: Color,
  refuse: Refuse,
): Mesh {
  const count = positions.length / 3;
  const areFinite = (numbers: ArrayLike<number>): boolean => Array.from(numbers).every(Number.isFinite);
  if (!Number.isInteger(count) || !areFinite(positions)) refuse("needs three finite numbers for each position.");
  if (normals && (normals.length !== positions.length || !areFinite(normals)))
    refuse("needs one finite normal for each position.");
  const corners = indices ? Array.from(indices) : Array.from({ length: count }, (_, index) => index);
  if (corners.length % 3 !== 0) refuse("needs three corners for each triangle.");
  const wrong = corners.findIndex((corner) => !Number.isInteger(corner) || corner < 0 || corner >= count);
  if (wrong >= 0) refuse(`has the index ${corners[wrong]}, but its ${count} vertices are numbered from 0.`);

  const vectorAt = (numbers: ArrayLike<number>, corner: number): Vec3 =>
    mapVec3((axis) => numbers[corners[corner] * 3 + axis]);
  return Array.from({ length: corners.length / 3 }, (_, triangle) => {
    const points = [0, 1, 2].map((corner) => vectorAt(positions, triangle * 3 + corner));
    const faceNormal = cross(subtract(points[1], points[0]), subtract(points[2], points[0]));
    const [a, b, c] = points.map((point, corner) =>
      vertex(point, normalize(normals ? vectorAt(normals, triangle * 3 + corner) : faceNormal), color),
    );
    return { material: MATERIAL, corners: [a, b, c] };
  });
}
