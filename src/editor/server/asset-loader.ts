import { withRoomKits } from "../../assets/packs/room-kit.ts";
import { AssetStore } from "../../assets/store.ts";
import { oneAtATime } from "../../base/collections.ts";
import { imagesOf, type Project } from "../../model/project.ts";
import { MaterialLoader } from "../families/material-loader.ts";
import { HeightmapLoader } from "../heightmaps/heightmap-loader.ts";
import { KitLoader } from "../kits/kit-loader.ts";
import { PackLoader } from "../packs/pack-loader.ts";
import { SceneLoader } from "../scenes/scene-loader.ts";
import { SheetLoader } from "../sheets/sheet-loader.ts";
import { AtlasLoader } from "../textures/atlas-loader.ts";

/** Reads the files that a project names, through the server, and keeps the editor's one asset store up to date. */
export class AssetLoader {
  readonly store = new AssetStore();
  readonly kits = new KitLoader();
  readonly packs = new PackLoader(this.kits);
  readonly atlases = new AtlasLoader();
  readonly materials = new MaterialLoader();
  readonly sheets = new SheetLoader();
  readonly scenes = new SceneLoader();
  readonly heightmaps = new HeightmapLoader();
  private readonly inTurn = oneAtATime();

  /**
   * Reads whatever a project needs that is new or has changed, and returns whether there was any. It leaves the store
   * as it is, so it also serves a version of the project that is not open, such as the one on disk.
   */
  load(project: Project): Promise<boolean> {
    return this.inTurn(async () => {
      return [
        await this.kits.load(project),
        await this.atlases.load(project),
        await this.materials.load(project),
        await this.sheets.load(imagesOf(project)),
        await this.scenes.load(project),
        await this.heightmaps.load(project, new AssetStore(this.modelsOf(project))),
      ].includes(true);
    });
  }

  /** Makes the store hold the assets of the open project, as far as they have been read. Returns whether it changed. */
  updateStore(project: Project): boolean {
    const { store } = this;
    const before = { ...store };
    const { kits, packs } = this.modelsOf(project);
    store.kits = keptIfSame(store.kits, kits);
    store.packs = keptIfSame(store.packs, packs);
    store.atlases = keptIfSame(store.atlases, this.atlases.atlasesOf(project, store.atlases));
    store.materials = keptIfSame(store.materials, this.materials.materialsOf(project));
    store.sheets = keptIfSame(store.sheets, this.sheets.terrainSheetsOf(project));
    const tilesets = new Map(project.tilesets?.map((tileset) => [tileset.name, this.sheets.tilesOf(tileset)]));
    store.tilesets = keptIfSame(store.tilesets, tilesets);
    store.scenes = keptIfSame(store.scenes, this.scenes.scenesOf(project));
    return (["kits", "atlases", "materials", "sheets", "tilesets", "scenes"] as const).some(
      (name) => store[name] !== before[name],
    );
  }

  /** Marks what has changed on disk for the next `load`. With `retry`, heightmaps that could not be read count too. */
  async check(retry: boolean): Promise<void> {
    for (const { cache } of [this.kits, this.atlases, this.materials, this.sheets, this.scenes]) await cache.check();
    // An image that is being read has no version yet, and may be the very one that changed.
    await this.inTurn(() => this.heightmaps.check(retry));
  }

  private modelsOf(project: Project): Pick<AssetStore, "kits" | "packs"> {
    const packs = this.packs.packsOf(project);
    return { kits: withRoomKits(this.kits.kitsOf(project), packs), packs };
  }
}

/** A new map makes the views compile everything again, so the old one stays unless something in it differs. */
function keptIfSame<T>(old: ReadonlyMap<string, T>, now: ReadonlyMap<string, T>): ReadonlyMap<string, T> {
  return old.size === now.size && [...now].every(([name, asset]) => old.get(name) === asset) ? old : now;
}
