import { loadedFamilies } from "../../assets/kits/families.ts";
import type { AssetStore } from "../../assets/store.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Files, Image } from "../../base/files.ts";
import type { Problem } from "../../base/problem.ts";
import { generateCells } from "../../generate/steps.ts";
import type { Layer } from "../../model/layer.ts";
import { heightmapsOf } from "../../model/layer-source.ts";
import type { Project } from "../../model/project.ts";
import { changedSince, RemoteFiles } from "../server/requests.ts";
/** Keeps the cells that layers take from heightmaps in step with the layers' settings and with the images on disk. */
export class HeightmapLoader {
  private readonly remote = new RemoteFiles();
  private readonly images = new Map<string, Promise<Image>>();
  /** For each layer: what its cells were last generated from, and the problems that came of that. */
  private readonly generated = new WeakMap<Layer, { key: string; problems: Problem[] }>();
  /** Goes up each time that an image changes on disk. */
  private generation = 0;

  /** The project's files. Each image is fetched only once, until it changes. */
  readonly files: Files = {
    read: (path) => this.remote.read(path),
    list: (path) => this.remote.list(path),
    readImage: (path) => getOrInsert(this.images, path, () => this.remote.readImage(path)),
  };

  problemsOf(layer: Layer): Problem[] {
    return this.generated.get(layer)?.problems ?? [];
  }

  /** Generates the cells of the layers whose heightmaps have changed, and returns whether there were any. */
  async load(project: Project, assets: AssetStore): Promise<boolean> {
    let any = false;
    for (const layer of project.levels.flatMap((level) => level.layers)) {
      const kits = project.families.map(({ name, kit }) => [name, kit]);
      const key = heightmapsOf(layer)
        .map((source) => JSON.stringify([source, kits, this.generation]))
        .join();
      if (key === (this.generated.get(layer)?.key ?? "")) continue;
      const problems = await generateCells(layer, loadedFamilies(project, assets), { files: this.files, folder: "." });
      this.generated.set(layer, { key, problems });
      any = true;
    }
    return any;
  }

  /** Forgets the images that have changed on disk. With `retry` it also forgets those that could not be read. */
  async check(retry: boolean): Promise<void> {
    const changed = await changedSince(this.remote.versions);
    for (const [path, image] of [...this.images]) {
      if (retry && (await hasFailed(image))) changed.push(path);
    }
    for (const path of changed) {
      this.images.delete(path);
      delete this.remote.versions[path];
    }
    if (changed.length > 0) this.generation++;
  }
}

const hasFailed = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => false,
    () => true,
  );
