import { existsSync } from "node:fs";
import { basename, dirname, extname } from "pathe";
import { type KitOptions, loadKit, loadKitAt } from "../build/kits.ts";
import { isGlbPath, type OutputFile } from "../formats/files.ts";
import { writeSheet } from "../formats/gltf/write.ts";
import { materialProblems } from "../formats/godot/material.ts";
import { writeMeshLibrary } from "../formats/godot/mesh-library.ts";
import { frameOf, renderMesh } from "../formats/picture/render.ts";
import { PROJECT_FILE } from "../formats/project/format.ts";
import { readStoredProject } from "../formats/project/read.ts";
import type { FoundKit } from "../kit/custom/from-models.ts";
import { isBuiltIn, withKit } from "../kit/families.ts";
import { type Kit, materialsIn } from "../kit/kit.ts";
import { completeSheet } from "../kit/sheets.ts";
import { type TemplateForm, templateSheet } from "../kit/template.ts";
import type { KitSettings } from "../level/kit-settings.ts";
import { errorIn, type Problem, throwOnError } from "../level/problem.ts";
import { DEFAULT_CELL_SIZE } from "../level/project.ts";
import { contactSheet, texturePixels } from "./contact-sheet.ts";
import { deliver, type WriteOptions } from "./deliver.ts";
import { diskFiles } from "./disk.ts";

export type OpenedKit = { kit: Kit; path?: string; problems: Problem[] } & Partial<Omit<FoundKit, "kit">>;

/** A built-in kit by its name, one of the project's in the working folder by its name, or a model file or folder. */
export async function openKit(name: string, options: KitOptions): Promise<OpenedKit> {
  if (isBuiltIn(name)) return { kit: withKit({ name: "", kit: name, joins: [] }).kit, problems: [] };
  const listed = (await projectKits()).find((settings) => settings.name === name);
  const { kit, found, problems } = await (listed ? loadKit(diskFiles, listed) : loadKitAt(diskFiles, name, options));
  throwOnError(problems);
  return { ...found, kit, path: listed?.path ?? name, problems };
}

async function projectKits(): Promise<readonly KitSettings[]> {
  if (!existsSync(PROJECT_FILE)) return [];
  return (await readStoredProject(diskFiles, PROJECT_FILE)).kits ?? [];
}

/** By the output's ending. Each gives files from the output's folder, of which the last is the one named. */
const WRITERS = new Map<string, (kit: Kit, file: string) => Promise<OutputFile[]>>([
  [".glb", async (kit, path) => [{ path, content: writeSheet(completeSheet(kit)) }]],
  [".png", async (kit, path) => [{ path, content: [await contactSheet(kit, basename(path, extname(path)))] }]],
  [".tres", meshLibrary],
]);

const PREVIEW_PIXELS = 64;

async function meshLibrary(kit: Kit, file: string): Promise<OutputFile[]> {
  const [stem, cellSize] = [basename(file, extname(file)), kit.cellSize ?? DEFAULT_CELL_SIZE];
  const look = {
    size: PREVIEW_PIXELS,
    cellSize,
    pixelsOf: await texturePixels(kit),
    frame: frameOf(kit.shapes.map((shape) => shape.mesh())),
  };
  return writeMeshLibrary([{ name: stem, kit }], {
    stem,
    cellSize,
    preview: (mesh) => renderMesh(mesh, { ...look, view: "angled" }),
  });
}

export async function writeKit(
  { kit, path, problems }: OpenedKit,
  output: string,
  options: WriteOptions,
): Promise<Problem[]> {
  const writer = WRITERS.get(extname(output).toLowerCase());
  if (!writer)
    throw errorIn(
      output,
      "wrong-output",
      "name a .glb file, a .tres file for a MeshLibrary, or a .png file for a contact sheet.",
    );
  const materials = writer === meshLibrary ? materialsIn(kit) : [];
  const limits = materialProblems(materials);
  throwOnError([...problems, ...limits], options.strict);
  return [...limits, ...(await write(output, await writer(kit, basename(output)), options, path))];
}

export function writeTemplate(form: TemplateForm, output: string, options: WriteOptions): Promise<Problem[]> {
  if (!isGlbPath(output))
    throw errorIn(output, "wrong-output", "a template is a .glb file, which Blender imports. Name one.");
  return write(output, [{ path: basename(output), content: writeSheet(templateSheet(form)) }], options);
}

async function write(output: string, files: OutputFile[], options: WriteOptions, source?: string): Promise<Problem[]> {
  return (await deliver({ folder: dirname(output), sets: [files], problems: [] }, options, { paths: [source] }))
    .problems;
}
