import type { Files } from "../../../../base/files.ts";
import { ignoringProblems } from "../../../../base/problem.ts";
import { toLinear, unit } from "../../../../geometry/color.ts";
import { ENGINE_DEFAULT, type Material } from "../../../../geometry/material.ts";
import { readObjText, type Statement, statementsOf, wordsOf } from "../../obj/statements.ts";
import { findReferenced } from "../../obj/textures.ts";

/**
 * Godot reads an MTL file in its own way, and not as Blender does. Returns a function that turns one of an OBJ file's
 * materials into what Godot shows for it.
 */
export async function godotObjMaterials(files: Files, file: string): Promise<(material: Material) => Material> {
  const definitions = new Map<string, Statement[]>();
  for (const [, library] of (await readObjText(files, file)).matchAll(/^\s*mtllib\s+(.*\S)/gm)) {
    const found = await findReferenced(files, file, library);
    const text = found && (await ignoringProblems(readObjText(files, found)));
    let current: Statement[] = [];
    for (const statement of statementsOf(library, text ?? "")) {
      if (statement.keyword !== "newmtl") current.push(statement);
      else {
        current = [];
        definitions.set(statement.rest, current);
      }
    }
  }
  return (material) => {
    const statements = definitions.get(material.name);
    return statements ? asImported(material, statements) : ENGINE_DEFAULT;
  };
}

/**
 * In Godot the diffuse colour is sRGB and tints the texture, every material is fully rough, and nothing glows. The last
 * of the specular colour and the specular exponent says how metallic it is.
 */
function asImported(
  { name, color: [, , , alpha], textures, normalScale }: Material,
  statements: Statement[],
): Material {
  let [diffuse, metallic] = [[1, 1, 1], 0];
  for (const statement of statements) {
    const numbers = wordsOf(statement).map((word) => Number(word) || 0);
    if (statement.keyword === "kd" && numbers.length >= 3) diffuse = numbers;
    if (statement.keyword === "ks") metallic = Math.max(0, ...numbers);
    if (statement.keyword === "ns") metallic = 1 - (numbers[0] ?? 0) / 1000;
  }
  const [red, green, blue] = diffuse.map((part) => toLinear(unit(part)));
  const { emissive: _, ...maps } = textures ?? {};
  return {
    name,
    color: [red, green, blue, alpha],
    roughness: 1,
    metallic: unit(metallic),
    ...(textures && { textures: maps, normalScale }),
  };
}
