import { type Problem, problemsOf } from "../../base/problem.ts";
import type { Atlas, AtlasMap, SliceStack } from "../../geometry/atlas.ts";
import type { Project } from "../../model/project.ts";
import type { AtlasSettings } from "../../model/settings/atlas-settings.ts";
import type { AboutAtlas } from "../../protocol/messages.ts";
import { type Reading, Readings } from "./readings.ts";
import { askForForm } from "./server.ts";

interface AtlasReading extends Reading {
  atlas?: Atlas;
  problems: Problem[];
}

/** All that decides an atlas's pixels, which its name does not. */
const keyOf = ({ image, slices, normal, roughness, filter, cutout }: AtlasSettings): string =>
  JSON.stringify([image, slices, normal, roughness, filter, Boolean(cutout)]);

async function fetchAtlas(settings: AtlasSettings): Promise<AtlasReading> {
  const form = await askForForm("atlas", settings);
  const { atlas, sizes, problems, versions }: AboutAtlas = JSON.parse(form.get("about") as string);
  const maps: Partial<Record<AtlasMap, SliceStack>> = {};
  for (const [map, width, height] of sizes)
    maps[map] = { width, height, data: new Uint8Array(await (form.get(map) as Blob).arrayBuffer()) };
  const { color } = maps;
  return { atlas: atlas && color && { ...atlas, maps: { ...maps, color } }, problems, versions };
}

/** A project's atlases, which the server reads. They are no part of history. */
export class Atlases {
  readonly readings = new Readings<AtlasReading>();

  problemsOf(settings: AtlasSettings): Problem[] {
    return this.readings.get(keyOf(settings))?.problems ?? [];
  }

  /** Gives the project its atlases. One that is being read stays as it was. Returns whether anything changed. */
  equip(project: Project): boolean {
    const before = project.loadedAtlases ?? new Map<string, Atlas>();
    const atlases = new Map<string, Atlas>();
    for (const settings of project.atlases ?? []) {
      const { name } = settings;
      const [had, reading] = [before.get(name), this.readings.get(keyOf(settings))];
      const atlas = reading ? reading.atlas : had;
      if (atlas) atlases.set(name, had?.maps === atlas.maps ? had : { ...atlas, name });
    }
    const changed = atlases.size !== before.size || [...atlases].some(([name, atlas]) => before.get(name) !== atlas);
    if (changed) project.loadedAtlases = atlases;
    return changed;
  }

  /** Reads those that are new or have changed, and forgets any others, as pixels are large. Returns whether it read any. */
  async read({ atlases = [] }: Project): Promise<boolean> {
    let any = false;
    for (const settings of atlases) {
      const read = (): Promise<AtlasReading> =>
        fetchAtlas(settings).catch((error: unknown) => ({ problems: problemsOf(error) }));
      if (await this.readings.refresh(keyOf(settings), read)) any = true;
    }
    this.readings.keepOnly(atlases.map(keyOf));
    return any;
  }
}
