import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Vec2 } from "../../../base/space.ts";
import { tileSizeOf } from "../../../model/project.ts";
import type { PartRule, PartSprite } from "../../../model/settings/part-rules.ts";
import { paintsPlainTiles, type Terrain } from "../../../model/settings/terrain.ts";
import type { TileDefinitions } from "../../../model/tile-definitions.ts";
import { tileDefinitions } from "../../../model/tile-definitions.ts";
import type { Tileset } from "../../../model/tiles/tileset.ts";
import type { PaintChoice } from "../choices.ts";
import type { ProjectDocument } from "../document.ts";
import { isTopDown } from "../level-kinds.ts";
import type { Named } from "../named-lists.ts";

export type RulesByKind = ReadonlyMap<string, PartRule>;
export type TerrainByName = ReadonlyMap<string, Terrain>;

/** What the editor draws as a rule's final art. */
export const ruleArt = ({ sprite, preview }: PartRule): PartSprite | undefined => sprite ?? preview;

/**
 * What can be painted in 2D levels, which is tilesets, terrain and the icons of the part rules, and which of those is being
 * painted.
 */
export class TilePalette {
  /** Whether the entrances and rails of decks are drawn. The entrance tool turns this on. */
  readonly showsEntrances = signal(true);
  private readonly document: ProjectDocument;
  private readonly choice: PaintChoice;
  private readonly ruleMap: ReadonlySignal<RulesByKind>;
  private readonly terrainMap: ReadonlySignal<TerrainByName>;
  private readonly tilesetMap: ReadonlySignal<ReadonlyMap<string, Tileset>>;
  private readonly definitions: ReadonlySignal<TileDefinitions>;

  constructor(document: ProjectDocument, choice: PaintChoice) {
    this.document = document;
    this.choice = choice;
    const rules = computed(() => document.project.parts?.rules);
    const terrain = computed(() => document.project.terrain);
    this.ruleMap = computed(() => new Map(rules.value?.map((rule) => [rule.kind, rule])));
    this.terrainMap = computed(() => new Map(terrain.value?.map((each) => [each.name, each])));
    const tilesets = computed(() => document.project.tilesets);
    this.tilesetMap = computed(() => new Map(tilesets.value?.map((each) => [each.name, each])));
    this.definitions = computed(() => tileDefinitions(document.project, "2d"));
  }

  /** This stays the same map until a rule changes. */
  get rules(): RulesByKind {
    return this.ruleMap.value;
  }

  /** This stays the same map until a terrain changes. */
  get terrains(): TerrainByName {
    return this.terrainMap.value;
  }

  /** This stays the same map until a tileset changes. */
  get tilesets(): ReadonlyMap<string, Tileset> {
    return this.tilesetMap.value;
  }

  /** The names that are taken. Tilesets, rules and terrain share one set of names. */
  get names(): Named {
    return [...this.definitions.value.keys()].map((name) => ({ name }));
  }

  /** Whether the open level has heights and decks and can be walked, which takes terrain that is seen from above. */
  get isWalkable(): boolean {
    return isTopDown(this.document.level) && this.terrains.size > 0;
  }

  /** The size of a cell in pixels. */
  get tileSize(): Vec2 {
    return tileSizeOf(this.document.project);
  }

  /** The size of cell, in pixels, that the rules' art was made for. */
  get artSize(): Vec2 {
    return this.document.project.parts?.tileSize ?? this.tileSize;
  }

  /** The name of what is being painted: a tileset, a terrain, or else a rule's icon. */
  get chosenName(): string | undefined {
    return this.chosenTileset?.name ?? this.chosenTerrain?.name ?? this.chosenRule?.kind;
  }

  /**
   * The tileset whose tiles are being painted. Until something is chosen, it is one that the open level holds, or the
   * first one in a project that has nothing else to paint.
   */
  get chosenTileset(): Tileset | undefined {
    const [name, { tilesets, terrains, rules }] = [this.choice.tileName.value, this];
    const { level2D } = this.document;
    if (!level2D || tilesets.size === 0) return undefined;
    if (this.isDefined(name)) return tilesets.get(name);
    const cells = level2D.layers.map(({ palette }) => palette.find((cell) => cell?.tile && tilesets.has(cell.family)));
    const held = cells.find((cell) => cell !== undefined);
    return held ? tilesets.get(held.family) : terrains.size + rules.size === 0 ? [...tilesets.values()][0] : undefined;
  }

  /** The tileset whose tiles a stroke lays: the chosen one, or that of a terrain which paints plain tiles. */
  get paintedTileset(): Tileset | undefined {
    const terrain = this.chosenTerrain;
    return terrain && paintsPlainTiles(terrain) ? this.tilesets.get(terrain.tileset ?? "") : this.chosenTileset;
  }

  /** The terrain that is being painted. It is undefined while an icon or a tileset is. */
  get chosenTerrain(): Terrain | undefined {
    const name = this.choice.tileName.value;
    if (this.rules.has(name) || this.chosenTileset) return undefined;
    const all = isTopDown(this.document.level) || this.rules.size === 0 ? [...this.terrains.values()] : [];
    // Solid terrain is mostly water, and land is the better thing to start with.
    return this.terrains.get(name) ?? all.find(({ collision }) => collision !== "solid") ?? all[0];
  }

  /** The rule that was chosen, or else the first that makes something. */
  get chosenRule(): PartRule | undefined {
    const all = [...this.rules.values()];
    return this.rules.get(this.choice.tileName.value) ?? all.find(({ ignore }) => !ignore) ?? all[0];
  }

  isDefined(name: string): boolean {
    return this.definitions.value.has(name);
  }

  isDeck(name = ""): boolean {
    return this.terrains.get(name)?.role === "deck";
  }
}
