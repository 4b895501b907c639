import type { Files } from "../../../base/files.ts";
import { type Problem, problemIn, problemsOf } from "../../../base/problem.ts";
import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { unit, WHITE } from "../../../geometry/color.ts";
import { type Material, normalScaleOf, PLAIN, type Texture, type TextureSlot } from "../../../geometry/material.ts";
import { numbersOf, readObjText, type Statement, statementsOf } from "./statements.ts";
import { findReferenced, parseMap, TextureReader, type UvTransform } from "./textures.ts";

/** A material, with the transform that its textures ask for on the UVs of its faces. */
export interface ObjMaterial {
  material: Material;
  uvs?: UvTransform;
  /** The same material without textures, for faces that have no UVs. Only a textured material has it. */
  untextured?: Material;
}

/** A material's statements, by keyword. */
type Definition = Map<string, Statement>;

/** The texture slot of each keyword. If a material has two keywords for one slot, the one listed first here is used. */
const SLOTS = new Map<string, TextureSlot>([
  ["map_kd", "color"],
  ["norm", "normal"],
  ["map_kn", "normal"],
  ["map_bump", "normal"],
  ["bump", "normal"],
  ["map_ke", "emissive"],
]);
/** These maps are not read, since glTF and Godot need them packed into the channels of one image. */
const UNPACKED_MAPS = ["map_pr", "map_pm", "map_ns", "map_refl"];
/** These maps change a surface's shape or colour in ways that our materials cannot. */
const UNSUPPORTED_MAPS = ["disp", "map_disp", "decal"];

/** Reads the materials named in `used` from an OBJ's MTL libraries. Any fault in a material is only a warning. */
export async function readMaterials(
  files: Files,
  path: string,
  libraries: Iterable<string>,
  used: Iterable<string>,
): Promise<{ materials: Map<string, ObjMaterial>; problems: Problem[] }> {
  const problems: Problem[] = [];
  const definitions = new Map<string, Definition>();
  for (const library of libraries) {
    // One statement may name several files, or one file with spaces in its name.
    const several = !(await findReferenced(files, path, library)) && /\.mtl\s/i.test(library);
    for (const name of several ? library.split(/(?<=\.mtl)\s+/i) : [library]) {
      const found = await findReferenced(files, path, name);
      if (found) await orWarn(problems, async () => define(definitions, found, await readObjText(files, found)));
      else
        problems.push(
          problemIn(path, "warning", "missing-file", `its materials, "${name}", are missing. Put that file beside it.`),
        );
    }
  }

  const explained = problems.length > 0;
  const textures = new TextureReader(files);
  const materials = new Map<string, ObjMaterial>();
  for (const name of used) {
    const definition = definitions.get(name);
    if (definition) materials.set(name, await materialOf(name, definition, textures, problems));
    else if (/^(|None|\(null\))$/.test(name)) materials.set(name, { material: PLAIN });
    else {
      materials.set(name, { material: { ...PLAIN, name } });
      const message = `no MTL file defines the material "${name}", so it is grey. Export again with materials.`;
      if (!explained) problems.push(problemIn(path, "warning", "broken-reference", message));
    }
  }
  return { materials, problems: [...new Map(problems.map((problem) => [problem.message, problem])).values()] };
}

async function orWarn<T>(problems: Problem[], attempt: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await attempt();
  } catch (error) {
    problems.push(...problemsOf(error).map((problem): Problem => ({ ...problem, severity: "warning" })));
    return undefined;
  }
}

/** Adds a library's materials. If an earlier library defined the same name, its material is kept. */
function define(definitions: Map<string, Definition>, path: string, text: string): void {
  const earlier = new Set(definitions.keys());
  let current: Definition = new Map();
  for (const statement of statementsOf(path, text)) {
    if (statement.keyword === "newmtl") {
      current = new Map();
      if (!earlier.has(statement.rest)) definitions.set(statement.rest, current);
    } else current.set(statement.keyword, statement);
  }
}

async function materialOf(
  name: string,
  definition: Definition,
  reader: TextureReader,
  problems: Problem[],
): Promise<ObjMaterial> {
  const warn = ({ file, line }: Statement, message: string): void => {
    problems.push(problemIn(file, "warning", "not-imported", `line ${line}: ${message}`));
  };
  const textures: Partial<Record<TextureSlot, Texture>> = {};
  let normalScale = 1;
  let uvs: UvTransform | undefined;
  for (const [keyword, slot] of SLOTS) {
    const statement = definition.get(keyword);
    const texture = statement && !textures[slot] && (await orWarn(problems, () => reader.read(statement)));
    if (!texture) continue;
    textures[slot] = texture;
    const { scale, offset, strength } = parseMap(statement);
    if (slot === "normal") normalScale = strength;
    uvs ??= { scale, offset };
    if (`${[scale, offset]}` !== `${[uvs.scale, uvs.offset]}`) {
      warn(statement, "this map is laid out as the material's first one is. Give them the same scale and offset.");
    }
  }
  for (const statement of UNPACKED_MAPS.flatMap((keyword) => definition.get(keyword) ?? [])) {
    warn(statement, "maps of roughness and metalness are not read from MTL. Export as glTF to keep them.");
  }
  for (const statement of UNSUPPORTED_MAPS.flatMap((keyword) => definition.get(keyword) ?? [])) {
    warn(statement, `"${statement.keyword}" is left out. Bake it into the mesh or the colour texture.`);
  }
  const [alphaMap, colorMap] = [definition.get("map_d"), definition.get("map_kd")];
  const blend = alphaMap && colorMap && parseMap(alphaMap).name === parseMap(colorMap).name;
  if (alphaMap && !blend) warn(alphaMap, "a separate alpha map is left out. Put the alpha in the colour texture.");

  const numbers = async (keyword: string, counts = [1]): Promise<number[]> => {
    const statement = definition.get(keyword);
    return (statement && (await orWarn(problems, () => numbersOf(statement, counts)))) ?? [];
  };
  const rgb = async (keyword: string, otherwise: number): Promise<Vec3> => {
    const [red = otherwise, green = red, blue = red] = await numbers(keyword, [1, 3]);
    return [red, green, blue];
  };
  const [transparency = 0] = await numbers("tr");
  // Some exporters use `Tr` for opacity, so a value that would make the material invisible is read as opaque.
  const [alpha = 1 - transparency || 1] = await numbers("d");
  const [shininess] = await numbers("ns");
  // This is the inverse of the formula by which Blender turns roughness into a specular exponent.
  const [roughness = shininess === undefined ? PLAIN.roughness : 1 - Math.sqrt(unit(shininess / 1000))] =
    await numbers("pr");
  const [metallic = 0] = await numbers("pm");
  const [diffuse, glow] = [await rgb("kd", PLAIN.color[0]), await rgb("ke", 0)];
  const untextured: Material = {
    name,
    color: [...mapVec3((i) => unit(diffuse[i])), unit(alpha)],
    roughness: unit(roughness),
    metallic: unit(metallic),
    // Blender multiplies an emission's colour by its strength, so the colour may exceed 1.
    ...(glow.some((part) => part > 0) && { emissive: [...mapVec3((i) => Math.max(0, glow[i])), 1] }),
  };
  if (!uvs) return { material: untextured };
  // As in Blender, a texture replaces its colour instead of tinting it, since exporters leave a stale grey or black
  // there.
  const material: Material = {
    ...untextured,
    ...(textures.color && { color: [1, 1, 1, unit(alpha)] }),
    ...(textures.emissive && { emissive: WHITE }),
    ...(blend && textures.color && { blend }),
    textures,
    ...normalScaleOf(textures, normalScale),
  };
  return { material, uvs, untextured };
}
