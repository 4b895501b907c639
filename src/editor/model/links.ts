import { loadedFamilies } from "../../assets/kits/families.ts";
import { kitSettingsOf } from "../../assets/kits/from-models/project-kits.ts";
import { AssetStore } from "../../assets/store.ts";
import { getOrInsert, oneAtATime } from "../../base/collections.ts";
import type { Files, Image } from "../../base/files.ts";
import type { Problem } from "../../base/problem.ts";
import { generateCells } from "../../generate/steps.ts";
import type { Layer } from "../../model/layer.ts";
import type { Project } from "../../model/project.ts";
import { sheetsOf } from "../../model/settings/part-rules.ts";
import { Atlases } from "./atlases.ts";
import { Kits } from "./kits.ts";
import { changedSince, RemoteFiles } from "./server.ts";
import { Sheets } from "./sheets.ts";

/** Keeps layers' linked cells in step with their links and with the images on disk. They are no part of history. */
export class Links {
  readonly assets = new AssetStore();
  readonly kits = new Kits();
  readonly atlases = new Atlases();
  readonly sheets = new Sheets();
  private readonly remote = new RemoteFiles();
  private readonly images = new Map<string, Promise<Image>>();
  private readonly followed = new WeakMap<Layer, { key: string; problems: Problem[] }>();
  private readonly inTurn = oneAtATime();
  /** Counts changes on disk. */
  private generation = 0;

  readonly files: Files = {
    read: (path) => this.remote.read(path),
    list: (path) => this.remote.list(path),
    readImage: (path) => getOrInsert(this.images, path, () => this.remote.readImage(path)),
  };

  problemsOf(layer: Layer): Problem[] {
    return this.followed.get(layer)?.problems ?? [];
  }

  /** Gives the project its kits and atlases, as far as they have been read. Returns whether any is new. */
  equip(project: Project): boolean {
    return [this.kits.equip(project), this.atlases.equip(project)].includes(true);
  }

  /** Returns whether any kit, atlas or sheet, or any layer's cells were read anew. */
  follow(project: Project): Promise<boolean> {
    return this.inTurn(async () => {
      for (const { path } of kitSettingsOf(project)) await this.kits.read(path);
      const sheets = [...sheetsOf(project.parts), ...(project.terrain ?? []).map(({ sheet }) => sheet)];
      const readAnew = [await this.atlases.read(project), await this.sheets.read(sheets)].includes(true);
      let any = this.equip(project) || readAnew;
      for (const layer of project.levels.flatMap((level) => level.layers)) {
        const kits = project.families.map(({ name, kit }) => [name, kit]);
        const key = layer.heightmaps.map((link) => JSON.stringify([link, kits, this.generation])).join();
        if (key === (this.followed.get(layer)?.key ?? "")) continue;
        const problems = await generateCells(layer, loadedFamilies(project, this.assets), {
          files: this.files,
          folder: ".",
        });
        this.followed.set(layer, { key, problems });
        any = true;
      }
      return any;
    });
  }

  /** Forgets the files that have changed on disk, and with `retry` the images that could not be read. */
  async check(retry: boolean): Promise<void> {
    for (const { readings } of [this.kits, this.atlases, this.sheets]) await readings.check();
    // An image that is being read has no version yet, and may be the very one that changed.
    await this.inTurn(() => this.checkImages(retry));
  }

  private async checkImages(retry: boolean): Promise<void> {
    const changed = await changedSince(this.remote.versions);
    for (const [path, image] of [...this.images]) {
      if (
        retry &&
        (await image.then(
          () => false,
          () => true,
        ))
      )
        changed.push(path);
    }
    for (const path of changed) {
      this.images.delete(path);
      delete this.remote.versions[path];
    }
    if (changed.length > 0) this.generation++;
  }
}
