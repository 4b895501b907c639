import { keyedImageName } from "../../../assets/tilesets/transparency.ts";
import { distinctNames } from "../../../base/names.ts";
import { type Problem, problemIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { allValuesOf } from "../../../compile/entity-data.ts";
import type { CompiledLayer2D, CompiledLevel2D } from "../../../compile/level-2d.ts";
import { referencesIn } from "../../../model/entities/references.ts";
import { Layer } from "../../../model/layer.ts";
import { tileSizeOf } from "../../../model/project.ts";
import { artSizeOf } from "../../../model/settings/part-rules.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import { levelFieldsOf } from "../../../resolve/entities/definitions.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";
import { type FoundPart, isFiller } from "../../../resolve/parts/part.ts";
import { wallsOf } from "../../../resolve/walking/walls.ts";
import { layerDepths, zStepOf } from "../godot/2d/layer-depths.ts";
import { EntityObjectWriter } from "./entity-objects.ts";
import { objectLayer, type TmjLayer, type TmjLayerLook, type TmjObject, tmjText } from "./json.ts";
import { type TileGroupLook, TileLayerDraft } from "./layer-drafts.ts";
import { layerLook } from "./layer-look.ts";
import { renderOrderOf, warnOfLosses } from "./losses.ts";
import type { MapContext, MapsContext } from "./map-context.ts";
import { type MapArea, MapGrid } from "./map-grid.ts";
import { ObjectTable } from "./objects.ts";
import { tmjProperties } from "./properties.ts";
import { entryOfPicture, entryOfTile } from "./tile-entries.ts";
import { LayerTiles } from "./tile-layers.ts";
import { TilesetTable } from "./tilesets.ts";

/** One of Tiled's layers. It is written last, once the map's size and the tiles' ids are known. */
interface PlannedLayer {
  source: Layer;
  /** Whether it lies on the map's grid, whose first cell need not be the level's. */
  hasCells?: boolean;
  group: TileGroupLook;
  /** Layers are drawn from the lowest of these up, and otherwise in the order in which they were planned. */
  zIndex: number;
  write(look: TmjLayerLook, area: MapArea): TmjLayer;
}

/** The step in z-index from one deck number to the next, as in the Godot scene. */
const DECK_Z = 10;
const NO_SHIFT: Vec2 = [0, 0];

/** The map takes the grid of the layer with the smallest cells, since larger tiles can stand on that too. */
function finestGrid({ space, layers }: CompiledLevel2D): GridSpace {
  const spaces = layers.filter(({ layer }) => layer.count > 0).map((layer) => layer.space);
  return spaces.sort((a, b) => a.size[0] * a.size[1] - b.size[0] * b.size[1])[0] ?? space;
}

/** Writes one level as a Tiled map. */
export class MapWriter {
  private readonly context: MapContext;
  private readonly warnings = new Set<string>();
  private readonly planned: PlannedLayer[] = [];
  private readonly depths: ReadonlyMap<CompiledLayer2D, number>;
  /** The layers whose tiles reach out of their cells. */
  private readonly overlapping: Layer[] = [];
  private readonly filler: ReadonlySet<LevelEntity>;
  private readonly entities: EntityObjectWriter;

  constructor(shared: MapsContext, level: CompiledLevel2D) {
    const grid = new MapGrid(finestGrid(level));
    const [tilesets, objects] = [new TilesetTable(shared.sheets), new ObjectTable(grid)];
    this.context = { ...shared, level, grid, tilesets, objects, warn: (message) => this.warnings.add(message) };
    this.depths = layerDepths(level);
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
      if (!this.isSorted(layer)) this.addEntities([layer]);
    }
    this.addSortedEntities();
    this.addSpawn();
    this.addLedges();
    this.addUnpaintedTiles();

    const [across, down] = level.level.size ?? NO_SHIFT;
    const area = grid.area([across * tileSizeOf(project)[0], down * tileSizeOf(project)[1]], level.level.infinite);
    const finished = tilesets.finish();
    objects.finish();
    const fields = levelFieldsOf(project, "2d");
    const parallaxOrigin = level.layers
      .map(({ layer }) => layer.style.parallaxOrigin)
      .find((origin) => origin?.some(Boolean));
    const layers = this.layers(area, parallaxOrigin);
    warnOfLosses(this.context, this.overlapping);
    const map = {
      type: "map",
      version: "1.10",
      ...grid.settings,
      width: area.size[0],
      height: area.size[1],
      infinite: area.isInfinite,
      renderorder: renderOrderOf(this.context, this.overlapping),
      backgroundcolor: level.level.environment?.background,
      parallaxoriginx: parallaxOrigin?.[0],
      parallaxoriginy: parallaxOrigin?.[1],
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
    const spaces = new Map(level.layers.map(({ layer, space }) => [layer, space]));
    return new Set(
      level.entities.filter(({ part, entity, layer }) => {
        const { isSquare, size } = spaces.get(layer) as GridSpace;
        return (
          part && isSquare && isFiller(part, artSizeOf(part.rule, project.parts, size)) && !referred.has(entity.id)
        );
      }),
    );
  }

  /** An image that is cut, scaled or turned becomes an object, since Tiled's image layers are none of those. */
  private addImage(compiled: CompiledLayer2D): void {
    const { sheets, tilesets, objects, warn } = this.context;
    const { layer } = compiled;
    const { image, scale, rotation, ySort } = layer.style;
    const name = image && keyedImageName(image.path, image.transparent);
    if (!name || !sheets.has(name)) return;
    const { region = [0, 0, ...(sheets.sizeOf(name) ?? NO_SHIFT)], repeatX, repeatY } = image;
    const zIndex = (this.depths.get(compiled) ?? 0) - (ySort ? 1 : 0);
    const plan = { source: layer, group: { suffix: "image" }, zIndex };
    if (!image.region && !rotation && String(scale ?? [1, 1]) === "1,1") {
      const keys = { ...sheets.link(name), repeatx: repeatX, repeaty: repeatY };
      this.planned.push({ ...plan, write: (look) => ({ type: "imagelayer", ...look, ...keys }) });
      return;
    }
    if (repeatX || repeatY)
      warn(`the image of "${layer.name}" is drawn once, since Tiled repeats no image that is cut, scaled or turned.`);
    const slot = tilesets.add(entryOfPicture({ image: name, region }));
    if (!slot) return;
    const picture = objects.picture(
      { position: NO_SHIFT, scale, rotation },
      { slot, box: [0, 0, region[2], region[3]], flip: 0 },
    );
    this.planned.push({ ...plan, write: (look) => objectLayer(look, [picture]) });
  }

  private addTiles(compiled: CompiledLayer2D): void {
    const filler = [...this.filler].flatMap(({ layer, part }) => (layer === compiled.layer ? (part as FoundPart) : []));
    const { groups, hasOverlaps } = new LayerTiles(this.context, compiled, filler);
    if (hasOverlaps) this.overlapping.push(compiled.layer);
    for (const group of groups) {
      const { deckNumber, zIndex = 0 } = group.look;
      this.planned.push({
        source: compiled.layer,
        hasCells: group instanceof TileLayerDraft,
        group: group.look,
        zIndex: deckNumber
          ? deckNumber * DECK_Z
          : (this.depths.get(compiled) ?? 0) + zIndex * zStepOf(this.context.level),
        write: (look, area) => group.layer(look, area),
      });
    }
  }

  /** Whether a layer's entities are sorted by y together with the bodies, and so with those of other layers. */
  private isSorted(compiled: CompiledLayer2D): boolean {
    const { ySort, zIndex } = compiled.layer.style;
    return (
      !zIndex && (ySort === true || (this.context.level.walkGrid !== undefined && (this.depths.get(compiled) ?? 0) < 0))
    );
  }

  /** Sprites of different layers hide one another by their y, which Tiled can show only within one layer. */
  private addSortedEntities(): void {
    const { layers, entities } = this.context.level;
    const sorted = layers.filter((each) => this.isSorted(each));
    const canShare = ({ layer, parts }: CompiledLayer2D): boolean =>
      [layer.style.opacity, layer.style.tint, layer.style.parallax, layer.style.blend].every(
        (each) => each === undefined,
      ) &&
      (parts.length > 0 ||
        entities.some((each) => each.layer === layer && (each.entity.picture ?? each.definition?.scene)));
    this.addEntities(sorted.filter(canShare));
    for (const layer of sorted) if (!canShare(layer)) this.addEntities([layer]);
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
    const [{ compiled: first }] = all;
    const written = all.map(({ each, compiled: { tileSize, offset } }) =>
      this.entities.write(each, tileSize, [offset[0] - first.offset[0], offset[1] - first.offset[1]]),
    );
    if (this.isSorted(first) || first.layer.style.ySort) written.sort((a, b) => a.y - b.y);
    this.addObjects(
      first.layer,
      written.flatMap(({ objects }) => objects),
      this.isSorted(first) ? 0 : (this.depths.get(first) ?? 0),
    );
  }

  /** A layer with no `zIndex` is hidden. */
  private addObjects(source: Layer, objects: TmjObject[], zIndex?: number): void {
    const write = (look: TmjLayerLook): TmjLayer => objectLayer({ ...look, visible: zIndex !== undefined }, objects);
    this.planned.push({
      source,
      group: { suffix: "objects" },
      zIndex: zIndex ?? Number.MAX_SAFE_INTEGER,
      write,
    });
  }

  /** The spawn and the ledges are on hidden layers, since they are no part of the picture. */
  private addSpawn(): void {
    const { level, objects } = this.context;
    this.addObjects(new Layer("Spawn"), [{ ...objects.point(level.spawn), name: "Spawn", type: "spawn" }]);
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
    if (lines.length > 0) this.addObjects(new Layer("Ledges"), lines);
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

  private layers(area: MapArea, parallaxOrigin: Vec2 | undefined): (TmjLayer & { id: number })[] {
    const { grid } = this.context;
    const sorted = this.planned.toSorted((a, b) => a.zIndex - b.zIndex);
    const wanted = sorted.map(({ source, group: { suffix } }) =>
      suffix && sorted.filter((each) => each.source === source).length > 1 ? `${source.name} ${suffix}` : source.name,
    );
    return distinctNames(wanted, String).map((name, index) => {
      const { source, group, hasCells, write } = sorted[index];
      const shift = hasCells ? grid.offsetOf(area) : NO_SHIFT;
      const layer = write(layerLook(name, source, group, shift, parallaxOrigin), area);
      if (layer.type === "objectgroup") layer.objects = layer.objects.map((object) => grid.measured(object, area));
      return { id: index + 1, ...layer };
    });
  }
}
