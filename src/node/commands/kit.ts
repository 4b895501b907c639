import { existsSync } from "node:fs";
import { basename, dirname, extname } from "pathe";
import {
  type TemplateForm,
  templateDiagonal,
  templateSheet,
  templateSlopes,
} from "../../assets/built-in/kit-template.ts";
import { isBuiltIn, loadedFamily } from "../../assets/kits/families.ts";
import { type FoundKit, kitFromModels } from "../../assets/kits/from-models/from-models.ts";
import { type Kit, materialsIn } from "../../assets/kits/kit.ts";
import { layOutKit } from "../../assets/kits/modelling-sheet.ts";
import { MIN_SET } from "../../assets/kits/tile-model.ts";
import { type ImportProposal, isOneKit, proposeImport } from "../../assets/packs/sorting/propose-import.ts";
import { AssetStore } from "../../assets/store.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Files, isGlbPath, type OutputFile } from "../../base/files.ts";
import { errorIn, type Problem, throwOnError } from "../../base/problem.ts";
import { writeKitSheet } from "../../formats/export/gltf/write.ts";
import { AssetReferences } from "../../formats/export/godot/asset-references.ts";
import { writeMeshLibrary } from "../../formats/export/godot/gridmap/mesh-library.ts";
import { materialProblems } from "../../formats/export/godot/materials/material.ts";
import { AssetCollector } from "../../formats/import/godot/collect-game-files.ts";
import { GamePaths } from "../../formats/import/godot/game-paths.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { readStoredProject } from "../../formats/project/read.ts";
import { type KitOptions, loadKit, loadKitAt } from "../../load/assets/kits.ts";
import { collectOriginals, materialsOfKits } from "../../load/assets/materials.ts";
import { readModels } from "../../load/assets/models.ts";
import { DEFAULT_CELL_SIZE } from "../../model/project.ts";
import type { KitSettings } from "../../model/settings/kit-settings.ts";
import { renderMesh, viewBoundsOf } from "../../render/pictures/render.ts";
import { diskFiles, exportBlend } from "../disk.ts";
import { type WriteOptions, writeOutput } from "../output/write-output.ts";
import { godotProjectOf, placeInGodotProject } from "../paths.ts";
import { contactSheet, texturePixels } from "./contact-sheet.ts";

export type OpenedKit = { kit: Kit; path?: string; problems: Problem[] } & Partial<Omit<FoundKit, "kit">>;

export interface OpenedPack {
  proposal: ImportProposal;
  /** The kit of each of its sets. */
  kits: Kit[];
  problems: Problem[];
}

/** Opens a kit as {@link openKit} does. If its models turn out to be a whole pack, they are sorted instead. */
export async function openKitOrPack(name: string, options: KitOptions): Promise<OpenedKit | OpenedPack> {
  const saysKit = [options.prefix, options.suffix, options.cellSize, options.pivot].some(
    (given) => given !== undefined,
  );
  if (saysKit || isBuiltIn(name) || (await projectKits()).some((kit) => kit.name === name))
    return openKit(name, options);
  // A kit is read a second time, for which Blender need not run again.
  const exported = new Map<string, Promise<Uint8Array>>();
  const files: Files = { ...diskFiles, exportBlend: (path) => getOrInsert(exported, path, () => exportBlend(path)) };
  const { models, problems } = await readModels(files, name);
  throwOnError(problems);
  const proposal = proposeImport(models);
  const isFewInOneFile = models.length < MIN_SET && !(await files.list(name));
  if (isFewInOneFile || isOneKit(models, proposal)) return openKit(name, options, files);
  return { proposal, kits: proposal.sets.map((set) => kitFromModels(models, { ...set, path: name }).kit), problems };
}

/**
 * Opens a kit, given the name of a built-in kit, the name of a kit in the working folder's project, or the path of a
 * model file or folder.
 */
export async function openKit(name: string, options: KitOptions, files = diskFiles): Promise<OpenedKit> {
  if (isBuiltIn(name)) return { kit: loadedFamily({ name: "", kit: name, joins: [] }).kit, problems: [] };
  const listed = (await projectKits()).find((settings) => settings.name === name);
  const { kit, found, problems } = await (listed ? loadKit(files, listed) : loadKitAt(files, name, options));
  throwOnError(problems);
  return { ...found, kit, path: listed?.path ?? name, problems };
}

async function projectKits(): Promise<readonly KitSettings[]> {
  if (!existsSync(PROJECT_FILE)) return [];
  return (await readStoredProject(diskFiles, PROJECT_FILE)).kits ?? [];
}

/**
 * The writer for each output extension. Each returns files relative to the output's folder, with the named file last.
 */
const WRITERS = new Map<
  string,
  (kit: Kit, file: string, links: AssetReferences, unclear: string[]) => Promise<OutputFile[]>
>([
  [".glb", async (kit, path) => [{ path, content: writeKitSheet(layOutKit(kit)) }]],
  [
    ".png",
    async (kit, path, _, unclear) => [
      { path, content: [await contactSheet(kit, basename(path, extname(path)), unclear)] },
    ],
  ],
  [".tres", meshLibrary],
]);

const PREVIEW_PIXELS = 64;

async function meshLibrary(kit: Kit, file: string, links: AssetReferences): Promise<OutputFile[]> {
  const [stem, cellSize] = [basename(file, extname(file)), kit.cellSize ?? DEFAULT_CELL_SIZE];
  const look = {
    size: PREVIEW_PIXELS,
    cellSize,
    pixelsOf: await texturePixels(kit),
    bounds: viewBoundsOf(kit.shapes.map((shape) => shape.mesh())),
  };
  return writeMeshLibrary([{ name: stem, kit }], {
    stem,
    cellSize,
    links,
    preview: (mesh) => renderMesh(mesh, { ...look, view: "angled" }),
  });
}

/** Gathers the game's own materials that a kit has. Those in the output's Godot project are used where they lie. */
async function linksFor(kit: Kit, path: string, output: string): Promise<AssetReferences> {
  const target = godotProjectOf(await placeInGodotProject(dirname(output)));
  const collector = new AssetCollector(new GamePaths(diskFiles, undefined, []), target);
  const gameFiles = await collectOriginals(collector, materialsOfKits([kit]), dirname(path));
  return new AssetReferences(new AssetStore({ gameFiles }));
}

export async function writeKit(
  { kit, path, problems, unclear = new Map() }: OpenedKit,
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
  const links = await linksFor(kit, path ?? ".", output);
  const limits = materialProblems(materials, links);
  throwOnError([...problems, ...limits], options.strict);
  const files = await writer(kit, basename(output), links, [...unclear.keys()]);
  return [...limits, ...(await write(output, files, options, path, links))];
}

export function writeTemplate(form: TemplateForm, output: string, options: WriteOptions): Promise<Problem[]> {
  if (!isGlbPath(output))
    throw errorIn(output, "wrong-output", "a template is a .glb file, which Blender imports. Name one.");
  const content = writeKitSheet([...templateSheet(form), ...templateSlopes(), ...templateDiagonal()]);
  return write(output, [{ path: basename(output), content }], options);
}

async function write(
  output: string,
  files: OutputFile[],
  options: WriteOptions,
  source?: string,
  links?: AssetReferences,
): Promise<Problem[]> {
  const assets = [...(links?.copies ?? [])];
  return (
    await writeOutput({ folder: dirname(output), sets: [files], assets, problems: [] }, options, { paths: [source] })
  ).problems;
}
