import { distinctNames } from "../../../base/names.ts";
import { type Problem, problemIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { allValuesOf } from "../../../compile/entity-data.ts";
import type { CompiledLayer2D, CompiledLevel2D } from "../../../compile/level-2d.ts";
import { referencesIn } from "../../../model/entities/references.ts";
import { Layer } from "../../../model/layer.ts";
import { gridSpaceOf, type Project } from "../../../model/project.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import { levelFieldsOf } from "../../../resolve/entities/definitions.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";
import { type FoundPart, isFiller } from "../../../resolve/parts/part.ts";
import { wallsOf } from "../../../resolve/walking/walls.ts";
import { EntityObjectWriter } from "./entity-objects.ts";
import { objectLayer, type TmjLayer, type TmjLayerLook, type TmjObject, tmjText } from "./json.ts";
import { layerLook } from "./layer-look.ts";
import type { MapContext, MapsContext } from "./map-context.ts";
import { type MapArea, MapGrid } from "./map-grid.ts";
import { ObjectTable } from "./objects.ts";
import { tmjProperties } from "./properties.ts";
import { entryOfTile } from "./tile-entries.ts";
import { LayerTiles, TileGroup, type TileGroupLook } from "./tile-layers.ts";
import { TilesetTable } from "./tilesets.ts";

/** One of Tiled's layers. It is written last, once the map's size and the tiles' ids are known. */
interface PlannedLayer {
  source: Layer;
  /** What its place is measured from. */
  kind: "tiles" | "objects" | "image";
  group: TileGroupLook;
  /** Layers are drawn from the lowest of these up, and otherwise in the order in which they were planned. */
  zIndex: number;
  write(look: TmjLayerLook, area: MapArea): TmjLayer;
}

/** The step in z-index from one deck number to the next, as in the Godot scene. */
const DECK_Z = 10;
const NO_SHIFT: Vec2 = [0, 0];

/** The map takes the grid of the layer with the smallest cells, since larger tiles can stand on that too. */
function finestGrid(project: Project, { level, layers }: CompiledLevel2D): GridSpace {
  const spaces = layers.filter(({ layer }) => layer.count > 0).map(({ layer }) => gridSpaceOf(project, level, layer));
  return spaces.sort((a, b) => a.size[0] * a.size[1] - b.size[0] * b.size[1])[0] ?? gridSpaceOf(project, level);
}

/** Writes one level as a Tiled map. */
export class MapWriter {
  private readonly context: MapContext;
  private readonly warnings = new Set<string>();
  private readonly planned: PlannedLayer[] = [];
  private readonly filler: ReadonlySet<LevelEntity>;
  private readonly entities: EntityObjectWriter;

  constructor(shared: MapsContext, level: CompiledLevel2D) {
    const grid = new MapGrid(finestGrid(shared.project, level));
    const [tilesets, objects] = [new TilesetTable(shared.sheets), new ObjectTable(grid)];
    this.context = { ...shared, level, grid, tilesets, objects, warn: (message) => this.warnings.add(message) };
    this.filler = this.findFiller();
    this.entities = new EntityObjectWriter(
      this.context,
      level.entities.filter((each) => !this.filler.has(each)),
    );
  }

  /** Returns the map's text, and its size in pixels. */
  write(): { text: string; size: Vec2; problems: Problem[] } {
    const { project, level, grid, tilesets, objects } = this.context;
    for (const layer of level.layers) {
      this.addImage(layer);
      this.addTiles(layer);
      if (!level.walkGrid) this.addEntities([layer]);
    }
    if (level.walkGrid) this.addSortedEntities();
    this.addSpawn();
    this.addLedges();
    this.addUnpaintedTiles();

    const area = grid.area(level.level.imported?.size ?? NO_SHIFT);
    const finished = tilesets.finish();
    objects.finish();
    const layers = this.layers(area);
    const fields = levelFieldsOf(project, "2d");
    const map = {
      type: "map",
      version: "1.10",
      ...grid.settings,
      width: area.size[0],
      height: area.size[1],
      infinite: area.isInfinite,
      renderorder: this.renderOrder(),
      backgroundcolor: level.level.environment?.background,
      nextlayerid: layers.length + 1,
      nextobjectid: objects.newId(),
      properties: this.entities.properties(fields, allValuesOf(fields, level.level.fields)),
      tilesets: finished,
      layers,
    };
    const problems = [...this.warnings].map((message) => ({
      ...problemIn(level.file, "warning", "not-exported", message),
      level: level.name,
    }));
    const size: Vec2 = [area.size[0] * grid.space.size[0], area.size[1] * grid.space.size[1]];
    return { text: `${tmjText(map)}\n`, size, problems };
  }

  /** The parts that are plain tiles. One that a field points at must be an object. */
  private findFiller(): Set<LevelEntity> {
    const { project, level } = this.context;
    const all = [level.level.fields, ...level.entities.map(({ entity }) => entity.fields)];
    const referred = new Set(all.flatMap(referencesIn).map(([, { entity }]) => entity));
    const sizes = new Map(level.layers.map(({ layer, tileSize }) => [layer, tileSize]));
    return new Set(
      level.entities.filter(({ part, entity, layer }) => {
        const cell = sizes.get(layer) as Vec2;
        const isScaled = String(project.parts?.tileSize ?? cell) !== String(cell);
        return part && !isScaled && isFiller(part, cell) && !referred.has(entity.id);
      }),
    );
  }

  /** In a level seen from above, the ground lies behind all parts, and the decks lie over them. */
  private zIndexOf({ layer }: CompiledLayer2D, { zIndex = 0, deckNumber }: TileGroupLook): number {
    const { walkGrid, layers } = this.context.level;
    if (deckNumber) return deckNumber * DECK_Z;
    const isGround = walkGrid && !layer.style.ySort;
    return (
      (layer.style.zIndex ?? (isGround ? layers.findIndex((each) => each.layer === layer) - layers.length : 0)) + zIndex
    );
  }

  private addImage(compiled: CompiledLayer2D): void {
    const { layer } = compiled;
    const { image } = layer.style;
    if (!image || !this.context.sheets.has(image.path)) return;
    const keys = { ...this.context.sheets.link(image.path), repeatx: image.repeatX, repeaty: image.repeatY };
    const write = (look: TmjLayerLook): TmjLayer => ({ type: "imagelayer", ...look, ...keys });
    this.planned.push({
      source: layer,
      kind: "image",
      group: { suffix: "image" },
      zIndex: this.zIndexOf(compiled, {}),
      write,
    });
  }

  private addTiles(compiled: CompiledLayer2D): void {
    const filler = [...this.filler].flatMap(({ layer, part }) => (layer === compiled.layer ? (part as FoundPart) : []));
    for (const group of new LayerTiles(this.context, compiled, filler).groups) {
      this.planned.push({
        source: compiled.layer,
        kind: group instanceof TileGroup ? "tiles" : "objects",
        group: group.look,
        zIndex: this.zIndexOf(compiled, group.look),
        write: (look, area) => group.layer(look, area),
      });
    }
  }

  /** Sprites of different layers hide one another by their y, which Tiled can show only within one layer. */
  private addSortedEntities(): void {
    const { layers } = this.context.level;
    const isPlain = ({ layer: { style }, parts }: CompiledLayer2D): boolean =>
      parts.length > 0 && [style.opacity, style.tint, style.parallax, style.zIndex].every((each) => each === undefined);
    this.addEntities(layers.filter(isPlain));
    for (const layer of layers) if (!isPlain(layer)) this.addEntities([layer]);
  }

  /** Writes the entities of some layers as one object layer, which is named after the first that has any. */
  private addEntities(layers: readonly CompiledLayer2D[]): void {
    const { level } = this.context;
    const all = layers.flatMap((compiled) =>
      level.entities.flatMap((each) =>
        each.layer === compiled.layer && !this.filler.has(each) ? { each, compiled } : [],
      ),
    );
    if (all.length === 0) return;
    const { layer, offset } = all[0].compiled;
    const written = all.map(({ each, compiled }) =>
      this.entities.write(each, compiled.tileSize, [compiled.offset[0] - offset[0], compiled.offset[1] - offset[1]]),
    );
    if (level.walkGrid || layer.style.ySort) written.sort((a, b) => a.y - b.y);
    this.addObjects(
      layer,
      written.flatMap(({ objects }) => objects),
    );
  }

  private addObjects(source: Layer, objects: TmjObject[], visible = true): void {
    const write = (look: TmjLayerLook): TmjLayer => objectLayer({ ...look, visible }, objects);
    const zIndex = visible ? (source.style.zIndex ?? 0) : Number.MAX_SAFE_INTEGER;
    this.planned.push({ source, kind: "objects", group: { suffix: "objects" }, zIndex, write });
  }

  /** The spawn and the ledges are on hidden layers, since they are no part of the picture. */
  private addSpawn(): void {
    const { level, objects } = this.context;
    this.addObjects(new Layer("Spawn"), [{ ...objects.point(level.spawn), name: "Spawn", type: "spawn" }], false);
  }

  private addLedges(): void {
    const { level, objects } = this.context;
    if (!level.walkGrid) return;
    const { ledges, gates } = wallsOf(level.walkGrid);
    const lineOf = ([from, to]: readonly Vec2[], type: string): TmjObject => {
      const [start, end] = [from, to].map(([x, y]): Vec2 => [x * level.tileSize[0], y * level.tileSize[1]]);
      return { ...objects.line({ position: start }, [NO_SHIFT, [end[0] - start[0], end[1] - start[1]]], false), type };
    };
    const lines = [
      ...ledges.map((ledge) => lineOf(ledge, "ledge")),
      ...[...gates].flatMap(([height, all]) =>
        all.map((gate) => ({ ...lineOf(gate, "gate"), properties: tmjProperties({ height }) })),
      ),
    ];
    if (lines.length > 0) this.addObjects(new Layer("Ledges"), lines, false);
  }

  /** A game may place tiles that the level does not have, so a sheet that is in use keeps the settings of all its tiles. */
  private addUnpaintedTiles(): void {
    const { assets, tilesets } = this.context;
    for (const tiles of assets.tilesets.values()) {
      for (const { tile: id } of tiles.tileset.tiles ?? []) {
        const tile = id[2] ? undefined : tiles.get(id);
        if (tile?.picture) tilesets.describe(entryOfTile(tile, tile.picture));
      }
    }
  }

  /** Tiled has one order for a whole map. */
  private renderOrder(): string {
    const orders = this.planned.filter(({ kind }) => kind === "tiles").map(({ source }) => source.style.drawOrder);
    return orders.find((order) => order !== undefined && order !== "columns") ?? "right-down";
  }

  private layers(area: MapArea): (TmjLayer & { id: number })[] {
    const { grid } = this.context;
    const shifts = { tiles: grid.offsetOf(area), objects: grid.objectOffset(area), image: NO_SHIFT };
    const sorted = this.planned.toSorted((a, b) => a.zIndex - b.zIndex);
    const wanted = sorted.map(({ source, group: { suffix } }) =>
      suffix && sorted.filter((each) => each.source === source).length > 1 ? `${source.name} ${suffix}` : source.name,
    );
    return distinctNames(wanted, String).map((name, index) => {
      const { source, group, kind, write } = sorted[index];
      return { id: index + 1, ...write(layerLook(name, source, group, shifts[kind]), area) };
    });
  }
}
