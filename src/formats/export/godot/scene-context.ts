import type { AssetStore, ProjectWithAssets } from "../../../assets/store.ts";
import { getOrInsert, lazy } from "../../../base/collections.ts";
import { distinctNames, fileStem } from "../../../base/names.ts";
import type { Box } from "../../../base/space.ts";
import { boundsOfLevel, type Neighbour, neighboursOf } from "../../../compile/world.ts";
import { referencesIn } from "../../../model/entities/references.ts";
import type { Level } from "../../../model/level.ts";
import type { Project } from "../../../model/project.ts";
import type { Properties } from "../../../model/properties.ts";
import { AssetReferences } from "./asset-references.ts";

/** The name of each level's scene, without `.tscn`. */
export const sceneStems = ({ levels }: Project): string[] =>
  distinctNames(
    levels.map(({ name }) => name),
    fileStem,
  );

/** What one level's scene has to know of the whole project, whichever of its levels are being built. */
export class SceneContext {
  readonly project: Project;
  readonly links: AssetReferences;
  readonly tilesets: AssetStore["tilesets"];
  readonly sheets: AssetStore["sheets"];
  private readonly stems: ReadonlyMap<string, string>;
  private readonly bounds = new Map<Level, { box: Box | undefined }>();
  private readonly referred: () => Map<string, Set<string>>;

  constructor({ project, assets }: ProjectWithAssets) {
    this.project = project;
    this.links = new AssetReferences(assets);
    this.tilesets = assets.tilesets;
    this.sheets = assets.sheets;
    this.stems = new Map(sceneStems(project).map((stem, index) => [project.levels[index].name, stem]));
    this.referred = lazy(() => referredIds(project));
  }

  stemOf = ({ name }: Level): string => this.stems.get(name) as string;

  /** The file name of the scene of the level with this name, if there is one. */
  sceneOf = (name: string): string | undefined => this.stems.get(name)?.concat(".tscn");

  boundsOf = (level: Level): Box | undefined =>
    getOrInsert(this.bounds, level, () => ({
      box: boundsOfLevel(level, this.project),
    })).box;

  neighboursOf = (level: Level): Neighbour[] => neighboursOf(level, this.project.levels, this.boundsOf);

  /** Whether a field anywhere in the project points at this entity. */
  isReferredTo = ({ name }: Level, id: string): boolean => this.referred().get(name)?.has(id) ?? false;
}

/** Collects the ids that references name, by the name of their level. */
function referredIds({ levels, parts }: Project): Map<string, Set<string>> {
  const referred = new Map<string, Set<string>>();
  for (const { name, fields, layers } of levels) {
    const all: (Properties | undefined)[] = [
      fields,
      ...(parts?.rules ?? []).map(({ properties }) => properties),
      ...layers.flatMap(({ entities, palette, objects }) => [
        ...Array.from(entities, (entity) => entity.fields),
        ...[...palette, ...objects].map((each) => each?.properties),
      ]),
    ];
    for (const [, { entity, level = name }] of all.flatMap(referencesIn))
      getOrInsert(referred, level, () => new Set()).add(entity);
  }
  return referred;
}
