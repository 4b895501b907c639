/** A project has no tilesets, so each tile that a 2D map uses becomes a terrain of that one tile. */

import { encode } from "fast-png";
import { quoteSome } from "../../../assets/kits/from-models/names.ts";
import type { LoadResult } from "../../../assets/store.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { OutputFile } from "../../../base/files.ts";
import { counted, errorIn, ignoringProblems, problemIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { toRgba } from "../../../formats/import/atlas/pixels.ts";
import type { SliceStack } from "../../../geometry/atlas.ts";
import type { Cell } from "../../../model/cell.ts";
import { FLIP_H, FLIP_V, type Flip, type Region, TRANSPOSE } from "../../../model/image-region.ts";
import type { Layer } from "../../../model/layer.ts";
import { type Project, tileSizeOf } from "../../../model/project.ts";
import type { PartRule } from "../../../model/settings/part-rules.ts";
import type { Terrain } from "../../../model/settings/terrain.ts";
import { diskFiles } from "../../disk.ts";

const SHEET = "tiles.png";

/** A tile's picture, as one cell shows it. */
interface FlippedTile {
  image: SliceStack;
  region: Region;
  flip: Flip;
  /** That of its layer, which a project's layers do not have. */
  opacity: number;
}

/** Gathers the pictures of the tiles that are painted, by the name of the terrain that each will be. */
class UsedTiles {
  readonly byName = new Map<string, FlippedTile>();
  /** The icons that no part rule matches, such as the values of an IntGrid. */
  readonly iconKinds = new Set<string>();
  private readonly images = new Map<string, Promise<SliceStack | undefined>>();
  private readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  /** Returns what a cell of a layer is stored as, or else the reason why it cannot be. */
  async store(cell: Cell, layer: Layer): Promise<Cell | string> {
    const size = tileSizeOf(this.project);
    if (String(tileSizeOf(this.project, undefined, layer)) !== String(size))
      return `a project has one tile size, ${size.join(" x ")}`;
    const { tile, isScenery } = this.project.importedTiles?.get(cell.family) ?? {};
    if (!tile) return cell;
    if (!isScenery) {
      const kind = tile.label ?? tile.name;
      this.iconKinds.add(kind);
      return { family: kind };
    }
    const { picture } = tile;
    const image = picture && (await this.imageAt(picture.image));
    if (!image) return "their image cannot be read";
    const [{ region }, { flip = 0 }] = [picture, cell];
    const [width, height] = flip & TRANSPOSE ? [region[3], region[2]] : [region[2], region[3]];
    if (width !== size[0] || height !== size[1]) return "their tiles are not the size of a cell";
    const { opacity = 1 } = layer.style;
    const family = [tile.name, flip && `flip ${flip}`, opacity < 1 && `at ${Math.round(opacity * 100)}%`]
      .filter(Boolean)
      .join(" ");
    this.byName.set(family, { image, region, flip, opacity });
    return { family };
  }

  private imageAt(path: string): Promise<SliceStack | undefined> {
    return getOrInsert(this.images, path, () => ignoringProblems(diskFiles.readImage(path).then(toRgba)));
  }
}

/** Stores the tiles of a project's 2D levels on one new sheet, and warns of all that a project cannot hold. */
export async function storeTiles({ project, problems }: LoadResult, input: string): Promise<OutputFile[]> {
  const tiles = new UsedTiles(project);
  for (const level of project.levels.filter(({ kind }) => kind === "2d")) {
    const { grid = "square" } = level.imported ?? {};
    if (grid !== "square") throw errorIn(input, "grid-not-square", `its grid is ${grid}, and a project's is square.`);
    for (const layer of level.layers) {
      for (const loss of [...(await storeCells(layer, tiles)), ...lostSettings(layer)]) {
        const message = `in the layer "${layer.name}" of "${level.name}", ${loss}. Build the map itself to keep that.`;
        problems.push({ ...problemIn(input, "warning", "not-imported", message), level: level.name });
      }
      layer.style = {};
    }
  }
  if (tiles.iconKinds.size > 0) {
    const added = [...tiles.iconKinds].map((kind): PartRule => ({ kind, grow: "single", ignore: true }));
    project.parts = { ...project.parts, rules: [...(project.parts?.rules ?? []), ...added] };
    const message = `no part rule matches ${quoteSome([...tiles.iconKinds])}, so each has a new one that builds nothing. Edit those in the editor.`;
    problems.push(problemIn(input, "warning", "no-rule-for-icon", message));
  }
  if (tiles.byName.size === 0) return [];
  const columns = Math.ceil(Math.sqrt(tiles.byName.size));
  const placeOf = (index: number): Vec2 => [index % columns, Math.floor(index / columns)];
  project.terrain = [...tiles.byName.keys()].map(
    (name, index): Terrain => ({ name, sheet: SHEET, layout: "single", origin: placeOf(index) }),
  );
  const [width, height] = tileSizeOf(project);
  const rows = Math.ceil(tiles.byName.size / columns);
  const sheet = {
    width: width * columns,
    height: height * rows,
    data: new Uint8Array(4 * width * columns * height * rows),
  };
  for (const [index, tile] of [...tiles.byName.values()].entries()) draw(tile, sheet, placeOf(index), [width, height]);
  return [{ path: SHEET, content: [encode(sheet)] }];
}

/** Replaces a layer's cells by ones that can be saved, erases those that have none, and says what was lost. */
async function storeCells(layer: Layer, tiles: UsedTiles): Promise<string[]> {
  const places = new Map<Cell, Vec2[]>();
  layer.forEach2D((x, y, cell) => getOrInsert(places, cell, () => []).push([x, y]));
  const lost = new Map<string, number>();
  for (const [cell, painted] of places) {
    const stored = await tiles.store(cell, layer);
    if (typeof stored === "string") lost.set(stored, (lost.get(stored) ?? 0) + painted.length);
    for (const [x, y] of painted) layer.set([x, 0, y], typeof stored === "string" ? undefined : stored);
  }
  return [...lost].map(([reason, count]) => `${counted(count, "cell is", "cells are")} left out, since ${reason}`);
}

function lostSettings({ style, objects }: Layer): string[] {
  const drawn = objects.filter(({ picture }) => picture).length;
  return [
    ...(style.offset?.some(Boolean) ? ["the offset is lost"] : []),
    ...(drawn > 0 ? [`${counted(drawn, "object loses its picture", "objects lose their pictures")}`] : []),
  ];
}

function draw(
  { image, region, flip, opacity }: FlippedTile,
  sheet: SliceStack,
  [column, row]: Vec2,
  [width, height]: Vec2,
): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      // The tile is transposed first, so that is undone last.
      const [across, down] = [flip & FLIP_H ? width - 1 - x : x, flip & FLIP_V ? height - 1 - y : y];
      const [fromX, fromY] = flip & TRANSPOSE ? [down, across] : [across, down];
      const from = 4 * ((region[1] + fromY) * image.width + region[0] + fromX);
      const [red, green, blue, alpha] = image.data.subarray(from, from + 4);
      const to = 4 * ((row * height + y) * sheet.width + column * width + x);
      sheet.data.set([red, green, blue, Math.round(alpha * opacity)], to);
    }
  }
}
