/** Reads and lists the game's materials for the editor. */

import { stat } from "node:fs/promises";
import { join } from "pathe";
import { ignoringProblems } from "../../base/problem.ts";
import { readResourceText } from "../../formats/import/godot/document.ts";
import { MaterialReader } from "../../load/assets/materials.ts";
import type { MaterialAnswer, MaterialListing } from "../../protocol/packed-material.ts";
import { packMaterials } from "../../protocol/packed-models.ts";
import { diskFiles } from "../disk.ts";
import { ifPresent } from "../system-errors.ts";
import { listGameFiles } from "./game-files.ts";
import type { ProjectFolder } from "./project-folder.ts";
import type { GameReading } from "./scenes.ts";

export async function materialAnswer(readGame: GameReading, path: string, exportsTo: string): Promise<MaterialAnswer> {
  const { found, problems, versions } = await readGame(path, exportsTo, async (paths, projectFile) => {
    const { material, problems } = await new MaterialReader(paths, projectFile).read(path);
    return { found: material, problems };
  });
  const materials = packMaterials(found ? [found] : [], (bytes) => Buffer.from(bytes).toString("base64"));
  return { materials, problems, versions };
}

const TYPE = /^\s*\[gd_resource\b[^\n]*?\btype="(\w+)"/;
const DRAWN = ["StandardMaterial3D", "ORMMaterial3D", "ShaderMaterial"];
/** A larger file is a mesh or a library, and is not worth reading to find that out. It can still be typed. */
const MAX_LISTED_BYTES = 2 ** 20;

export async function listMaterials(folder: ProjectFolder): Promise<MaterialListing> {
  const listing: MaterialListing = { materials: [], physics: [] };
  for (const { path, fromProject } of (await listGameFiles(folder)).files) {
    const file = join(folder.path, fromProject);
    if (!/\.(t?res|material|phymat)$/i.test(file)) continue;
    if (((await ifPresent(file, (each) => stat(each)))?.size ?? 0) > MAX_LISTED_BYTES) continue;
    const type = TYPE.exec((await ignoringProblems(readResourceText(diskFiles, file)))?.text ?? "")?.[1] ?? "";
    if (DRAWN.includes(type)) listing.materials.push(path);
    else if (type === "PhysicsMaterial") listing.physics.push(path);
  }
  return listing;
}
