import { computed } from "@preact/signals";
import type { AssetStore } from "../../../assets/store.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Problem } from "../../../base/problem.ts";
import { type Box, cellKey, to2D, type Vec3 } from "../../../base/space.ts";
import { entityProblems } from "../../../compile/entity-problems.ts";
import { referencesIn } from "../../../model/entities/references.ts";
import type { Layer } from "../../../model/layer.ts";
import { findEntity, type Level } from "../../../model/level.ts";
import { type EntityDefinitions, entityDefinitions } from "../../../resolve/entities/definitions.ts";
import { cellExtentOf } from "../../../resolve/entities/entity-space.ts";
import { type LevelEntity, levelEntities } from "../../../resolve/entities/level-entities.ts";
import { cellsOfPart } from "../../../resolve/parts/part.ts";
import type { ProjectDocument } from "../document.ts";
import { Memo } from "../memo.ts";

/** A reference from one entity of the open level. `level` is set if its target is in another. */
export interface EntityLink {
  from: string;
  to: string;
  level?: string;
}

/** What has been listed of one layer. */
interface LayerListing {
  /** This goes up with each change but for moving, turning and scaling a placed entity, and for painting tiles and terrain. */
  revision: number;
  entities: Memo<LevelEntity[]>;
  /** The keys of the cells of the parts that were listed last. */
  partCells: Memo<Set<number>>;
}

/**
 * Knows the entities of every level, the parts included. Its lists are made again only when an entity is added, removed
 * or given other fields, so that moving one costs the same however many there are. The places in those lists may
 * therefore be old: `find` gives an entity as it is now.
 */
export class EntityIndex {
  private readonly document: ProjectDocument;
  private readonly assets: AssetStore;
  private readonly terrainNames = computed(() => new Set(this.document.project.terrain?.map(({ name }) => name)));
  private readonly listings = new WeakMap<Layer, LayerListing>();
  private readonly ids = new WeakMap<Level, Memo<Set<string>>>();
  private readonly memos = {
    definitions: new Memo<EntityDefinitions>(),
    shown: new Memo<LevelEntity[]>(),
    parts: new Memo<Map<string, LevelEntity>>(),
    links: new Memo<EntityLink[]>(),
    problems: new Memo<Problem[]>(),
  };

  constructor(document: ProjectDocument, assets: AssetStore) {
    this.document = document;
    this.assets = assets;
  }

  /** The types, as they are in the open level's kind. It is the same object until one of them changes. */
  get definitions(): EntityDefinitions {
    const { project, level } = this.document;
    const { scenes, packs, materials, atlases } = this.assets;
    return this.memos.definitions.get(
      [project.entities, project.families, project.cellSize, scenes, packs, materials, atlases, level.kind],
      () => entityDefinitions(project, this.assets, level.kind),
    );
  }

  /** The size of the open level's cells, in metres or pixels. */
  get cellExtent(): Vec3 {
    return cellExtentOf(this.document.project, this.document.level.kind, this.document.level);
  }

  /** The entities on the open level's visible layers. */
  get shown(): readonly LevelEntity[] {
    const lists = this.document.shownLayers.map((layer) => this.onLayer(this.document.level, layer));
    return this.memos.shown.get(lists, () => lists.flat());
  }

  /** All references that the shown entities have. */
  get links(): readonly EntityLink[] {
    const { shown } = this;
    const { name } = this.document.level;
    return this.memos.links.get([shown, name], () =>
      shown.flatMap(({ entity }) =>
        referencesIn(entity.fields).map(([, { entity: to, level }]) => ({
          from: entity.id,
          to,
          level: level === name ? undefined : level,
        })),
      ),
    );
  }

  /** The problems of every level, the open one's first. A change to a script or to one level may break any other. */
  get problems(): Problem[] {
    const { project, level: open } = this.document;
    const levels = [open, ...project.levels.filter((level) => level !== open)];
    const inputs = levels.flatMap((level) => [
      level.name,
      level.file,
      level.fields,
      ...level.layers.flatMap((layer) => [layer.visible, ...this.inputsOf(layer)]),
    ]);
    const problemsIn = (level: Level): Problem[] => {
      const shown = level.layers.flatMap((layer) => (layer.visible ? this.onLayer(level, layer) : []));
      return entityProblems({ project, assets: this.assets }, { level }, shown, (other) => this.idsOf(other));
    };
    return this.memos.problems.get([project.levelFields, ...inputs], () => levels.flatMap(problemsIn));
  }

  /** Finds an entity on the open level's visible layers, as it is now. */
  find(id: string): LevelEntity | undefined {
    const placed = findEntity(this.document.shownLayers, id);
    if (placed) return { ...placed, definition: this.definitions.get(placed.entity.type) };
    if (this.document.level.kind === "3d") return undefined;
    const { shown } = this;
    // Where parts on two layers share an id, it means the first, as it does in an export.
    const byId = (): Map<string, LevelEntity> =>
      new Map(shown.flatMap((each) => (each.part ? [[each.entity.id, each] as const] : [])).reverse());
    return this.memos.parts.get([shown], byId).get(id);
  }

  /**
   * Returns a test for the ids that a new entity of the open level must not get. Those include the ids that broken
   * references still name, which would otherwise come to point at it.
   */
  idsInUse(): (id: string) => boolean {
    const { level } = this.document;
    const named = this.problems.flatMap(({ fix }) =>
      fix?.kind === "relink" && fix.from.level === level.name ? fix.from.entity : [],
    );
    const [taken, missed] = [this.idsOf(level), new Set(named)];
    return (id) => taken.has(id) || missed.has(id);
  }

  /** The entities on all of a level's layers, hidden ones included. */
  allOf(level: Level): LevelEntity[] {
    return level.layers.flatMap((layer) => this.onLayer(level, layer));
  }

  /** The ids on all of a level's layers, hidden ones included. */
  idsOf(level: Level): ReadonlySet<string> {
    const lists = level.layers.map((layer) => this.onLayer(level, layer));
    return getOrInsert(this.ids, level, () => new Memo()).get(
      lists,
      () => new Set(lists.flatMap((list) => list.map(({ entity }) => entity.id))),
    );
  }

  private onLayer({ kind }: Level, layer: Layer): LevelEntity[] {
    const source = { project: this.document.project, assets: this.assets };
    return this.listingOf(layer).entities.get(this.inputsOf(layer), () => levelEntities(source, kind, [layer]));
  }

  /** All that a layer's list of entities follows from. */
  private inputsOf(layer: Layer): unknown[] {
    const { entities, parts, tileSize } = this.document.project;
    return [
      layer,
      this.listingOf(layer).revision,
      entities,
      parts,
      parts?.rules,
      tileSize,
      this.assets.scenes,
      this.assets.packs,
      this.definitions,
    ];
  }

  private listingOf(layer: Layer): LayerListing {
    return getOrInsert(this.listings, layer, () => {
      const listing = { revision: 0, entities: new Memo<LevelEntity[]>(), partCells: new Memo<Set<number>>() };
      layer.entities.onChange((before, after) => {
        if (before?.type !== after?.type || before?.fields !== after?.fields) listing.revision++;
      });
      // Only a 2D level's cells can be parts.
      const is2D = this.document.project.levels.some(({ kind, layers }) => kind === "2d" && layers.includes(layer));
      if (is2D) layer.onChange((box) => this.noteCells(layer, listing, box));
      return listing;
    });
  }

  /** Tiles and terrain are no entities, so painting them has nothing listed again unless they replace a part. */
  private noteCells(layer: Layer, listing: LayerListing, { min, max }: Box): void {
    const [cell, listed] = [layer.get(min), listing.entities.last ?? []];
    const isIcon = cell && !cell.tile && !this.terrainNames.peek().has(cell.family);
    const keys = (): Set<number> =>
      new Set(
        listed
          .flatMap(({ part }) => (part?.rule ? cellsOfPart(part.part, part.rule.grow) : []))
          .map((at) => cellKey(...at)),
      );
    if (isIcon || max[0] - min[0] > 1 || listing.partCells.get([listed], keys).has(cellKey(...to2D(min))))
      listing.revision++;
  }
}
