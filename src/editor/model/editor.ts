import { batch, computed, type Signal, signal, untracked } from "@preact/signals";
import { type LoadedFamily, loadedFamilies } from "../../assets/kits/families.ts";
import { textureProblems } from "../../assets/kits/texture-problems.ts";
import type { Box, Turn, Vec2, Vec3 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { tileSizeOf } from "../../model/project.ts";
import type { AtlasSettings } from "../../model/settings/atlas-settings.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { Clip } from "./clip.ts";
import type { ProjectDocument } from "./document.ts";
import type { HeightmapPreview } from "./heightmap-preview.ts";
import { homeOf } from "./homes.ts";
import type { Rules, Terrains } from "./live-parts.ts";
import type { Session } from "./session.ts";
import type { Sheets } from "./sheets.ts";
import { type TerrainArt, terrainArt } from "./terrain-art.ts";

export type ToolName =
  | "brush"
  | "line"
  | "box"
  | "fill"
  | "raise"
  | "lower"
  | "flatten"
  | "eyedropper"
  | "pin"
  | "part"
  | "entrance"
  | "select"
  | "spawn";

/** What the brush, line, box and fill do to the cells that they reach. */
export type Mode = "add" | "repaint" | "erase";

export type DialogName =
  | "family"
  | "rule"
  | "terrain"
  | "kit"
  | "atlas"
  | "new atlas"
  | "level"
  | "new level"
  | "layer"
  | "export"
  | "shortcuts";

export type Dimensions = "2D" | "3D";

/** The levels that have a tool or a command. All but those seen from the side are `playable`. */
export type Scope = Dimensions | "top-down" | "playable";

export const dimensionsOf = ({ view }: Level): Dimensions => (view ? "2D" : "3D");

export const MAX_BRUSH = 15;

const PAINTING_TOOLS: readonly ToolName[] = ["brush", "line", "box", "fill"];
/** They work in both kinds of level. */
const COMMON_TOOLS: readonly ToolName[] = [...PAINTING_TOOLS, "select", "eyedropper", "spawn"];

/** What the person has chosen in the editor. None of it is saved in the project, or undone. */
export class Editor {
  readonly session: Session;
  readonly document: ProjectDocument;

  readonly tool = signal<ToolName>("brush");
  readonly mode = signal<Mode>("add");
  readonly size = signal(1);
  /** In cells, of what the line and the box make. */
  readonly height = signal(1);
  /** Undefined leaves it to the autotiler. */
  readonly turn = signal<Turn | undefined>(undefined);
  /** In a 2D level, a kind. */
  readonly familyName = signal("");
  readonly layerName = signal("");
  readonly atlasName = signal("");

  readonly selection = signal<Box | undefined>(undefined);
  readonly clipboard = signal<Clip | undefined>(undefined);
  readonly pasting = signal(false);
  /** The cell whose shapes the pin tool offers, or in 2D whose part's properties are shown. */
  readonly pinning = signal<{ layer: Layer; at: Vec3 } | undefined>(undefined);
  readonly heightmap = signal<HeightmapPreview | undefined>(undefined);

  readonly gridHeight = signal(0);
  /** Tools reach through the level to the grid. */
  readonly gridOnly = signal(false);
  /** The highest floor that is shown, if not all are. */
  readonly cutAway = signal<number | undefined>(undefined);
  readonly showMasks = signal(false);
  readonly showColliders = signal(false);
  /** A deck's entrances and rails. */
  readonly showDecks = signal(true);
  readonly showUnreached = signal(true);
  private readonly finalArtOver = { icons: signal(false), land: signal(true) };
  private readonly outlinesOver = { icons: signal(true), art: signal(false) };
  readonly showGrid = signal(true);
  readonly playing = signal(false);
  readonly dialog = signal<DialogName | undefined>(undefined);
  /** The family dialog opens where it was left, for going through the families' textures one by one. */
  readonly familyPage = signal<"Settings" | "Texture">("Settings");

  /** The dialog from which the open one was visited. */
  dialogBehind: DialogName | undefined;
  private readonly familyList = computed(() => this.project.families);
  private readonly ruleList = computed(() => this.project.parts?.rules);
  private readonly ruleMap = computed(() => new Map(this.ruleList.value?.map((rule) => [rule.kind, rule])));
  private readonly terrainList = computed(() => this.project.terrain);
  private readonly terrainMap = computed(() => new Map(this.terrainList.value?.map((each) => [each.name, each])));
  /** The active layer was picked after what is painted, so that goes there. */
  private readonly layerIsPicked = signal(false);
  private readonly loadedKits = computed(() => this.project.loadedKits);
  private readonly loadedAtlases = computed(() => this.project.loadedAtlases);
  /** The part of the project that decides how families look. Painting leaves it as it is. */
  private readonly looks = computed(() => ({
    families: this.familyList.value,
    loadedKits: this.loadedKits.value,
    loadedAtlases: this.loadedAtlases.value,
  }));
  private readonly kitted = computed(
    () => new Map(loadedFamilies(this.looks.value).map((family) => [family.name, family])),
  );
  /** An atlas that is not loaded has problems of its own, which say why. */
  readonly skinProblems = computed(() => {
    const looks = this.looks.value;
    const families = looks.families.filter(({ name }) => this.kitted.value.get(name)?.texture);
    return textureProblems({ ...untracked(() => this.project), ...looks, families });
  });

  constructor(session: Session) {
    this.session = session;
    this.document = session.document;
    // However another level comes to be open, what was selected in the last one means nothing in it.
    computed(() => this.level.file).subscribe(() => this.deselect());
    computed(() => this.level.view).subscribe(() => {
      if (!COMMON_TOOLS.includes(this.tool.peek())) this.chooseTool("brush");
    });
  }

  get project(): Project {
    return this.document.project;
  }

  get level(): Level {
    return this.document.level;
  }

  get dimensions(): Dimensions {
    return dimensionsOf(this.level);
  }

  get isFlat(): boolean {
    return this.dimensions === "2D";
  }

  /** Whether heights, decks and walking mean anything here. */
  get hasLand(): boolean {
    return this.level.view === "top" && this.terrains.size > 0;
  }

  /** A 2D level shows what its icons become, in their place. Among terrain, it does so to begin with. */
  get finalArt(): Signal<boolean> {
    return this.finalArtOver[this.hasLand ? "land" : "icons"];
  }

  /** Pixels a cell, in 2D levels. */
  get tileSize(): Vec2 {
    return tileSizeOf(this.project, undefined);
  }

  /** The pixels a cell that the rules' art was made for. */
  get artSize(): Vec2 {
    return this.project.parts?.tileSize ?? this.tileSize;
  }

  /** Icons and final art each have their own setting. */
  get showOutlines(): Signal<boolean> {
    return this.outlinesOver[this.finalArt.value ? "art" : "icons"];
  }

  get sheets(): Sheets {
    return this.session.links.sheets;
  }

  /** The same map, until a rule changes. */
  get rules(): Rules {
    return this.ruleMap.value;
  }

  /** The same map, until any terrain changes. */
  get terrains(): Terrains {
    return this.terrainMap.value;
  }

  /** What is being painted in a 2D level: terrain, or else a rule's icon. */
  get kind(): string | undefined {
    return this.terrain?.name ?? this.rule?.kind;
  }

  /** If that is what is being painted. */
  get terrain(): Terrain | undefined {
    const name = this.familyName.value;
    if (this.rules.has(name)) return undefined;
    const all = this.level.view === "top" || this.rules.size === 0 ? [...this.terrains.values()] : [];
    // What is solid from above is mostly water, which lies under the land, where a first stroke would not show.
    return this.terrains.get(name) ?? all.find(({ collision }) => collision !== "solid") ?? all[0];
  }

  /** The chosen one, or else the first. */
  get rule(): PartRule | undefined {
    const all = [...this.rules.values()];
    return this.rules.get(this.familyName.value) ?? all.find(({ ignore }) => !ignore) ?? all[0];
  }

  /** Where new cells go. */
  get layer(): Layer | undefined {
    return this.home ?? this.namedLayer ?? this.level.layers[0];
  }

  /** Whether what is painted goes to a layer that suits it, rather than to the one that was picked. */
  get findsLayers(): boolean {
    return this.isFlat && this.terrains.size > 0 && !(this.layerIsPicked.value && this.namedLayer);
  }

  /** That layer, unless it has yet to be made. */
  get home(): Layer | undefined {
    return this.findsLayers && this.kind !== undefined ? homeOf(this, this.kind, this.namedLayer) : undefined;
  }

  private get namedLayer(): Layer | undefined {
    return this.level.layers.find(({ name }) => name === this.layerName.value);
  }

  /** What is being painted in a 3D level. */
  get family(): LoadedFamily | undefined {
    return this.kitted.value.get(this.familyName.value) ?? this.kitted.value.get(this.project.families[0]?.name);
  }

  /** The one whose settings would open. */
  get atlas(): AtlasSettings | undefined {
    const { atlases = [] } = this.project;
    return atlases.find(({ name }) => name === this.atlasName.value) ?? atlases[0];
  }

  get shownLayers(): Layer[] {
    return this.level.layers.filter(({ visible }) => visible);
  }

  get editableLayers(): Layer[] {
    return this.shownLayers.filter(({ locked }) => !locked);
  }

  /** The lowest floor that is cut away. */
  get ceiling(): number {
    return this.isFlat ? Infinity : (this.cutAway.value ?? Infinity) + 1;
  }

  /** Nothing in a 2D level, whose kinds may have the same names. */
  familyOf(cell: Cell | undefined): LoadedFamily | undefined {
    return cell && !this.isFlat ? this.kitted.value.get(cell.family) : undefined;
  }

  /** Whether a cell that bears weight is there, on any layer in sight. */
  isGround(at: Vec3): boolean {
    return this.shownLayers.some((layer) => (this.familyOf(layer.get(at))?.kit.role ?? "scenery") !== "scenery");
  }

  /** Whether anything that blocks the way is there, on any layer in sight. */
  isSolid(at: Vec3): boolean {
    return this.shownLayers.some((layer) => this.familyOf(layer.get(at))?.collision === "solid");
  }

  offers(scope: Scope): boolean {
    const { view } = this.level;
    return scope === "playable" ? view !== "side" : scope === "top-down" ? view === "top" : scope === this.dimensions;
  }

  artOf(terrain: Terrain): TerrainArt {
    return terrainArt(this.sheets, terrain, this.tileSize);
  }

  chooseLayer({ name }: Layer): void {
    batch(() => {
      this.layerName.value = name;
      this.layerIsPicked.value = true;
    });
  }

  /** An empty layer that was just picked stays, since it is waiting for something. */
  chooseFamily(name: string): void {
    batch(() => {
      const { home } = this;
      this.layerIsPicked.value &&= this.namedLayer?.count === 0;
      if (home) this.layerName.value = home.name;
      this.familyName.value = name;
    });
    this.turn.value = undefined;
    if (this.mode.value === "erase") this.mode.value = "add";
    if (!PAINTING_TOOLS.includes(this.tool.value)) this.chooseTool("brush");
  }

  /** Opens a dialog from another, which comes back when it is closed. */
  visitDialog(name: DialogName): void {
    this.dialogBehind = this.dialog.value;
    this.dialog.value = name;
  }

  closeDialog(): void {
    this.dialog.value = this.dialogBehind;
    this.dialogBehind = undefined;
  }

  chooseTool(tool: ToolName): void {
    this.tool.value = tool;
    this.deselect();
  }

  deselect(): void {
    this.selection.value = undefined;
    this.pinning.value = undefined;
    this.pasting.value = false;
  }
}
