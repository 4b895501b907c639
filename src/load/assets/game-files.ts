import { dirname } from "pathe";
import type { GameScene } from "../../assets/game-scene.ts";
import { materialPathsOf } from "../../assets/kits/family-material.ts";
import type { AssetStore, GameFile, ProjectWithAssets } from "../../assets/store.ts";
import type { TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import type { TilesetTiles } from "../../assets/tilesets/tiles.ts";
import { hasSoftEdges, keyedImageName, withColorKey } from "../../assets/tilesets/transparency.ts";
import { lazy } from "../../base/collections.ts";
import { pathFrom } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { errorIn, ignoringProblems, type Problem, ProblemError, problemIn, problemsOf } from "../../base/problem.ts";
import { suggest } from "../../base/suggest.ts";
import { UNCHANGED_IMPORT } from "../../formats/export/godot/materials/import-settings.ts";
import { toRgba } from "../../formats/import/atlas/pixels.ts";
import { AssetCollector } from "../../formats/import/godot/collect-game-files.ts";
import type { GamePaths } from "../../formats/import/godot/game-paths.ts";
import { isModel, RES, UID } from "../../formats/import/godot/paths.ts";
import type { Region } from "../../model/image-region.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { LayerImage } from "../../model/tiles/layer-style.ts";
import { imagesOfTileset } from "../../model/tiles/tileset.ts";
import { resourcesInFields } from "./field-files.ts";
import { readImageOnce } from "./images.ts";
import { collectOriginals, MaterialReader, materialsOfKits } from "./materials.ts";
import { missingFileProblem, type ProjectPlaces } from "./scenes.ts";

export interface AssetOptions {
  /** The folder of the Godot project that will be built into. Scenes and images in it are used where they lie, not copied. */
  godotProject?: string;
}

const SCENE = /\.(t?scn|t?res)$|^uid:/i;

const fitsIn = ([x, y, width, height]: Region, { size }: GameFile): boolean =>
  !size || (x + width <= size[0] && y + height <= size[1]);

/** Gathers the scenes, images and other resources that a project's levels need in Godot. Its scenes have been read. */
export async function loadGameFiles(
  paths: GamePaths,
  source: ProjectWithAssets,
  { projectFile, rulesFile }: ProjectPlaces,
  godotProject: string | undefined,
): Promise<Problem[]> {
  const { project, assets } = source;
  const loader = new GameFileLoader(paths, assets, godotProject);
  const layers = project.levels.flatMap((level) => (level.kind === "2d" ? level.layers : []));
  const objects = layers.flatMap((layer) => layer.objects);
  const used = new Set([
    ...layers.flatMap(({ palette }) => palette.map((cell) => cell?.family)),
    ...objects.map(({ kind }) => kind),
  ]);
  for (const rule of project.parts?.rules ?? [])
    if (used.has(rule.kind)) await loader.addRule(rule, rulesFile, assets.scenes.get(rule.scene ?? ""));
  for (const terrain of project.terrain ?? []) {
    const sheet = assets.sheets.get(terrain.name);
    if (sheet) await loader.addSheet(terrain, sheet, projectFile);
  }

  const mapFolder = dirname(projectFile);
  for (const tileset of assets.tilesets.values()) await loader.addTileset(tileset, projectFile);
  const drawn = [...layers.map(({ style }) => style), ...(project.tilesets ?? []).flatMap(({ tiles = [] }) => tiles)];
  for (const { material } of drawn) if (material !== undefined) await loader.addCanvasMaterial(material, projectFile);
  for (const { style } of layers) if (style.image) await loader.addLayerImage(style.image, mapFolder);
  for (const { scene } of project.entities ?? []) if (scene !== undefined) await loader.addScene(scene, projectFile);
  for (const path of resourcesInFields(source)) await loader.addResource(path, projectFile);
  await loader.addMaterials(source, projectFile);
  for (const { kind, preview } of project.parts?.rules ?? [])
    if (preview && used.has(kind)) await loader.addPreview(preview.sheet, rulesFile);
  assets.gameFiles = loader.loaded;
  assets.unusableScenes = loader.unusable;
  return [...loader.problems.values()];
}

class GameFileLoader {
  readonly loaded = new Map<string, GameFile>();
  /** The problems are keyed by message, so that an image that many tiles share is reported once. */
  readonly problems = new Map<string, Problem>();
  readonly unusable = new Map<string, Problem[]>();
  private readonly tried = new Set<string>();
  private readonly collector: AssetCollector;
  private readonly paths: GamePaths;
  private readonly assets: AssetStore;

  constructor(paths: GamePaths, assets: AssetStore, godotProject: string | undefined) {
    this.collector = new AssetCollector(paths, godotProject);
    this.paths = paths;
    this.assets = assets;
  }

  /** An entity type's scene is of no use to other outputs, so what is wrong with it is kept until Godot needs it. */
  async addScene(path: string, projectFile: string): Promise<void> {
    await this.addOrKeepErrors(path, async () => {
      if (!SCENE.test(path) && !isModel(path))
        throw errorIn(projectFile, "unsupported-format", `${path} is not a Godot scene. Name a .tscn or .scn file.`);
      return this.collect(path, projectFile);
    });
  }

  /** Adds the game's materials that families name or that kits have, and the families' physics materials. */
  async addMaterials({ project, assets }: ProjectWithAssets, projectFile: string): Promise<void> {
    const [reader, folder] = [new MaterialReader(this.paths, projectFile), dirname(projectFile)];
    const materials = [...assets.materials.values(), ...materialsOfKits(assets.kits.values())];
    for (const [key, asset] of await collectOriginals(this.collector, materials, folder)) this.loaded.set(key, asset);
    for (const path of project.families.flatMap(materialPathsOf))
      if (!assets.materials.has(path)) this.keepErrors(path, (await reader.read(path)).problems);
    for (const { physicsMaterial: path } of project.families)
      if (typeof path === "string")
        await this.addOrKeepErrors(path, async () => this.collector.collect(await reader.physicsFile(path), folder));
  }

  async addResource(path: string, projectFile: string): Promise<void> {
    await this.add(path, "warning", () => this.collect(path, projectFile));
  }

  /** A material that lies within another file is named by that file, `::` and its id. */
  async addCanvasMaterial(path: string, projectFile: string): Promise<void> {
    const [file, id] = path.split("::");
    await this.add(path, "warning", () => this.collect(file, projectFile, id));
  }

  async addRule(rule: PartRule, rulesFile: string, gameScene: GameScene | undefined): Promise<void> {
    const { kind, scene, sprite } = rule;
    const path = scene ?? sprite?.sheet;
    if (path === undefined) return;
    if (!(scene ? SCENE.test(path) : isImagePath(path))) {
      const wanted = scene ? "a Godot scene. Name a .tscn or .scn file" : "an image. Name a PNG or SVG file";
      this.note(
        problemIn(rulesFile, "error", "unsupported-format", `"${kind}" names ${path}, which is not ${wanted}.`),
      );
      return;
    }
    const [file, folder] = [await this.find(path, rulesFile), dirname(rulesFile)];
    const asset = await this.add(path, "error", async () => {
      if (!file) return { path, copies: [] };
      return scene ? this.collector.collect(file, folder) : this.collectSprites(file, folder);
    });
    if (gameScene) this.checkLengths(rule, gameScene, rulesFile);
    for (const region of [sprite?.region, sprite?.start, sprite?.end]) {
      if (!asset || !region || fitsIn(region, asset)) continue;
      const fault = `the region [${region.join(", ")}] of "${kind}" is not within ${path}, which is ${asset.size?.join(" x ")}.`;
      this.note(
        problemIn(
          rulesFile,
          "error",
          "region-outside-image",
          `${fault} A region is x, y, width and height, in pixels.`,
        ),
      );
    }
  }

  /** Only a Tiled map shows a rule's preview, and it can do without, so one that cannot be read is no problem. */
  async addPreview(path: string, rulesFile: string): Promise<void> {
    const file = this.loaded.has(path) ? undefined : await this.paths.findFromProject(rulesFile, path);
    const asset = file && (await ignoringProblems(this.collectSprites(file, dirname(rulesFile))));
    if (asset) this.loaded.set(path, asset);
  }

  /** A terrain that uses a tileset has no sheet, and its images are added with that tileset. */
  async addSheet({ sheet }: Terrain, { tiles, assembled }: TerrainSheet, projectFile: string): Promise<void> {
    const folder = dirname(projectFile);
    if (sheet && tiles.some(({ at }) => at)) await this.addTileImage(sheet, folder);
    if (!assembled) return;
    const { image, from, pixels } = assembled;
    const made = await this.collector.addMade(pixels, pathFrom(folder, from), "47", folder);
    this.loaded.set(image, { ...made, pixels });
  }

  /** An image that could not be measured has been reported already, and has no tiles. */
  async addTileset({ tileset, imageSizes }: TilesetTiles, projectFile: string): Promise<void> {
    for (const image of imagesOfTileset(tileset).filter((each) => imageSizes.has(each))) {
      await this.addTileImage(image, dirname(projectFile), tileset.transparent);
      // Centred tiles are Godot's own kind, and keep the look that it gives them.
      if (tileset.anchor !== "centre") this.keepSoftEdges(keyedImageName(image, tileset.transparent));
    }
    for (const { scene } of tileset.tiles ?? []) if (scene !== undefined) await this.addResource(scene, projectFile);
  }

  async addLayerImage({ path, transparent }: LayerImage, folder: string): Promise<void> {
    if (transparent !== undefined) await this.addTileImage(path, folder, transparent);
    else await this.add(path, "warning", () => this.collector.collectImage(pathFrom(folder, path), folder));
  }

  /** Godot has no colour keys, so an image with one gets a copy in which that colour is transparent. */
  private async addTileImage(image: string, folder: string, transparent?: string): Promise<void> {
    const [file, name] = [pathFrom(folder, image), keyedImageName(image, transparent)];
    // A map may use an image that only Godot can read, such as a BMP.
    if (!isImagePath(file)) {
      await this.add(name, "warning", () => this.collector.collectImage(file, folder));
      return;
    }
    const read = lazy(async () => toRgba(await readImageOnce(this.assets, this.collector.files, file)));
    const asset = await this.add(name, "error", async () => {
      const pixels = await read();
      return transparent === undefined
        ? this.collector.collectImage(file, folder, [pixels.width, pixels.height])
        : this.collector.addMade(withColorKey(pixels, transparent), file, "keyed", folder);
    });
    if (asset) asset.pixels ??= await read();
  }

  /** Has Godot import a copied image's faint pixels as they are, unless the copy has import settings already. */
  private keepSoftEdges(name: string): void {
    const asset = this.loaded.get(name);
    if (asset?.copies.length !== 1 || !asset.pixels || !hasSoftEdges(asset.pixels)) return;
    const settings = { path: `${asset.path}.import`, content: UNCHANGED_IMPORT };
    this.loaded.set(name, { ...asset, copies: [...asset.copies, settings] });
  }

  /** Godot ignores a property that a scene does not have, and every part would then have the scene's own length. */
  private checkLengths(rule: PartRule, { fields, otherProperties }: GameScene, rulesFile: string): void {
    const names = fields.map(({ name }) => name);
    for (const key of ["lengthProperty", "heightProperty"] as const) {
      const name = rule[key];
      if (!name || !otherProperties || [...names, ...otherProperties].includes(name)) continue;
      const advice = suggest(name, names, `Add "@export var ${name}: int" to the script on its root.`);
      const fault = `the ${key} of "${rule.kind}" is "${name}", which ${rule.scene} does not have.`;
      this.note(problemIn(rulesFile, "warning", "unknown-name", `${fault} ${advice}`));
    }
  }

  private async collectSprites(file: string, folder: string): Promise<GameFile> {
    const pixels = toRgba(await readImageOnce(this.assets, this.collector.files, file));
    return { ...(await this.collector.collectImage(file, folder, [pixels.width, pixels.height])), pixels };
  }

  private async collect(path: string, projectFile: string, id?: string): Promise<GameFile> {
    const file = await this.paths.findFromProject(projectFile, path);
    if (file === undefined) throw new ProblemError([await missingFileProblem(this.paths, projectFile, path)]);
    return this.collector.collect(file, dirname(projectFile), id);
  }

  private async find(path: string, rulesFile: string): Promise<string | undefined> {
    if (!path.startsWith(RES) && !path.startsWith(UID)) return pathFrom(dirname(rulesFile), path);
    const found = await this.paths.findFromProject(rulesFile, path);
    if (found) return found;
    this.note(
      problemIn(
        rulesFile,
        "warning",
        "outside-godot-project",
        `${path} is not in the Godot project that is built into. The level will not open until it is.`,
      ),
    );
    return undefined;
  }

  private async add(
    path: string,
    severity: Problem["severity"],
    load: () => Promise<GameFile>,
  ): Promise<GameFile | undefined> {
    if (this.tried.has(path)) return this.loaded.get(path);
    this.tried.add(path);
    try {
      this.loaded.set(path, await load());
    } catch (error) {
      for (const problem of problemsOf(error)) this.note({ ...problem, severity });
    }
    return this.loaded.get(path);
  }

  private async addOrKeepErrors(path: string, load: () => Promise<GameFile>): Promise<void> {
    try {
      if (!this.loaded.has(path)) this.loaded.set(path, await load());
    } catch (error) {
      this.keepErrors(path, problemsOf(error));
    }
  }

  private keepErrors(path: string, problems: readonly Problem[]): void {
    this.unusable.set(
      path,
      problems.map((problem) => ({ ...problem, severity: "error" })),
    );
  }

  private note(problem: Problem): void {
    this.problems.set(problem.message, problem);
  }
}
