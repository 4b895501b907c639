/** How a family draws its kit: with which materials, and whether merged, as instances or not at all. */

import { getOrInsert } from "../../base/collections.ts";
import { type Problem, problem, quoteAll } from "../../base/problem.ts";
import type { Vec3 } from "../../base/space.ts";
import { suggest } from "../../base/suggest.ts";
import { multiplyColors, WHITE } from "../../geometry/color.ts";
import type { Material } from "../../geometry/material.ts";
import { withMaterial } from "../../geometry/swap-material.ts";
import { type Mesh, mapVertices, type Triangle } from "../../geometry/triangle.ts";
import { COLOR, NORMAL, vertex } from "../../geometry/vertex.ts";
import type { FamilyDrawing } from "../../model/settings/family-settings.ts";
import type { LoadedFamily } from "./families.ts";
import { applyTexture } from "./family-texture.ts";
import { replacementOf } from "./game-materials.ts";
import { type Kit, materialsIn } from "./kit.ts";

export const materialPathsOf = ({ material, materials = {} }: FamilyDrawing): string[] => [
  ...(material === undefined ? [] : [material]),
  ...Object.values(materials),
];

const isReplacement = ({ gameMaterials: game }: LoadedFamily, { original }: Material): boolean =>
  !!original && !!game && [game.forAll, ...game.byName.values()].some((each) => each?.original === original);

/** The names of a kit's materials, which a family's `materials` goes by. */
export const materialNamesOf = (kit: Kit): string[] => [...new Set(Array.from(materialsIn(kit), ({ name }) => name))];

/** Warns of each entry in a family's `materials` that its kit has no material for. */
export function unknownMaterialProblems({ name, kit, kitName, materials }: LoadedFamily): Problem[] {
  const known = materials ? materialNamesOf(kit) : [];
  return Object.keys(materials ?? {}).flatMap((key) => {
    if (known.includes(key)) return [];
    const fault = `Family "${name}" replaces the material "${key}", which ${kitName} does not have.`;
    return problem("warning", "unknown-name", `${fault} ${suggest(key, known, `It has ${quoteAll(known)}.`)}`);
  });
}

const tinted = new WeakMap<LoadedFamily, Map<Material, Material>>();

/**
 * Returns the material that a family draws in place of one of its kit's. The same two always give the same object, so
 * that their faces can share a surface. A tint changes neither a shader nor a material that the family names itself.
 */
export function familyMaterial(family: LoadedFamily, own: Material): Material {
  if (own.atlas || own === GHOST || isReplacement(family, own)) return own;
  const replacement = replacementOf(family.gameMaterials, own);
  if (replacement || family.tint === WHITE || own.original?.isShader) return replacement ?? own;
  const known = getOrInsert(tinted, family, () => new Map<Material, Material>());
  return getOrInsert(known, own, () => {
    const { original: _, ...likeness } = own;
    return { ...likeness, name: `${own.name} ${family.name}`, color: multiplyColors(own.color, family.tint) };
  });
}

/** A built-in shader keeps its own data in the vertices' alpha and UVs, which any other material would misread. */
function withoutShaderData(triangle: Triangle): Triangle {
  if (!triangle.material.shading) return triangle;
  const [a, b, c] = triangle.corners.map((row) => [...row.slice(0, COLOR + 3), 1]);
  return { ...triangle, corners: [a, b, c] };
}

/**
 * Gives a mesh of its kit the game's materials that a family names, and the rest of it the family's atlas. It leaves the
 * tint of other materials to `familyMaterial`. The mesh's positions are metres once they are multiplied by `scale`.
 */
export function familyMesh(family: LoadedFamily, mesh: Mesh, scale: Vec3, seams: Mesh = []): Mesh {
  const { gameMaterials, texture, tint } = family;
  if (!gameMaterials && !texture) return mesh;
  const rest = mesh.filter(({ material }) => !replacementOf(gameMaterials, material));
  return [
    ...(texture ? applyTexture(rest, texture, tint, scale, seams) : rest),
    ...mesh.flatMap((triangle) => {
      const replacement = replacementOf(gameMaterials, triangle.material);
      return replacement ? withMaterial(withoutShaderData(triangle), replacement, scale) : [];
    }),
  ];
}

/**
 * What the meshes are made for. Godot draws bare shadows, and the editor shows what the game hides. Both draw instances, as
 * does an `instancing` viewer such as three.js. Any `other` is given only plain meshes.
 */
export type Viewer = "godot" | "editor" | "instancing" | "other";

/**
 * Two of these stand for `instances` in a mesh. `whole` is every cell's whole shape, with nothing culled or merged, and
 * `copies` is the same with each cell scattered.
 */
export type Drawing = "merged" | "instances" | "whole" | "copies" | "ghost" | "nothing";

export function drawingOf(family: FamilyDrawing & Pick<LoadedFamily, "asksForInstances">, viewer: Viewer): Drawing {
  const { visible, shadows, merge, scatter, asksForInstances } = family;
  if (visible === false || (shadows === "only" && viewer !== "godot")) return viewer === "editor" ? "ghost" : "nothing";
  if (viewer === "godot" ? merge === false : asksForInstances && viewer !== "other") return "instances";
  if (scatter) return "copies";
  return merge === false ? "whole" : "merged";
}

const GHOST: Material = { name: "hidden", color: [0.6, 0.15, 1, 0.5], roughness: 1, metallic: 0 };

/** Makes a mesh plain and see-through, as the editor shows what is not drawn in the game. */
export const asGhost = (mesh: Mesh): Mesh =>
  mapVertices(mesh, (row) => vertex(row, row.slice(NORMAL))).map(({ corners }) => ({ material: GHOST, corners }));
