import { type Problem, problemsOf } from "../../base/problem.ts";
import type { Atlas, AtlasMap, SliceStack } from "../../geometry/atlas.ts";
import type { Project } from "../../model/project.ts";
import type { AtlasSettings } from "../../model/settings/atlas-settings.ts";
import type { AtlasInfo } from "../../protocol/messages.ts";
import { type CachedFiles, FileCache } from "../server/file-cache.ts";
import { askForForm } from "../server/requests.ts";

interface CachedAtlas extends CachedFiles {
  atlas?: Atlas;
  problems: Problem[];
}

/** The key of an atlas's pixels has all the settings that decide them. Its name is not one of those. */
const keyOf = ({ image, slices, normal, roughness, filter, cutout }: AtlasSettings): string =>
  JSON.stringify([image, slices, normal, roughness, filter, Boolean(cutout)]);

async function fetchAtlas(settings: AtlasSettings): Promise<CachedAtlas> {
  const form = await askForForm("atlas", settings);
  const { atlas, sizes, problems, versions }: AtlasInfo = JSON.parse(form.get("about") as string);
  const maps: Partial<Record<AtlasMap, SliceStack>> = {};
  for (const [map, width, height] of sizes)
    maps[map] = { width, height, data: new Uint8Array(await (form.get(map) as Blob).arrayBuffer()) };
  const { color } = maps;
  return { atlas: atlas && color && { ...atlas, maps: { ...maps, color } }, problems, versions };
}

/** Loads a project's atlases, which the server reads. */
export class AtlasLoader {
  readonly cache = new FileCache<CachedAtlas>();

  problemsOf(settings: AtlasSettings): Problem[] {
    return this.cache.get(keyOf(settings))?.problems ?? [];
  }

  /** A project's atlases by name. One that is still being read stays as it was `before`. */
  atlasesOf(project: Project, before: ReadonlyMap<string, Atlas>): Map<string, Atlas> {
    const atlases = new Map<string, Atlas>();
    for (const settings of project.atlases ?? []) {
      const { name } = settings;
      const [had, cached] = [before.get(name), this.cache.get(keyOf(settings))];
      const atlas = cached ? cached.atlas : had;
      if (atlas) atlases.set(name, had?.maps === atlas.maps ? had : { ...atlas, name });
    }
    return atlases;
  }

  /**
   * Reads the atlases that are new or have changed, and returns whether there were any. Others are freed, being large.
   */
  async load({ atlases = [] }: Project): Promise<boolean> {
    let any = false;
    for (const settings of atlases) {
      const read = (): Promise<CachedAtlas> =>
        fetchAtlas(settings).catch((error: unknown) => ({ problems: problemsOf(error) }));
      if (await this.cache.refresh(keyOf(settings), read)) any = true;
    }
    this.cache.keepOnly(atlases.map(keyOf));
    return any;
  }
}
