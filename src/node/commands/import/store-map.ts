/** Makes a 2D map's tilesets, images and cells the new project's own. */

import { relative } from "pathe";
import { quoteSome } from "../../../assets/kits/from-models/names.ts";
import type { LoadResult } from "../../../assets/store.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { type Files, fullPathOf, type OutputFile } from "../../../base/files.ts";
import { isImagePath, isUnreadableImage } from "../../../base/image-formats.ts";
import { counted, ignoringProblems, problemIn, problemsOf } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { RES } from "../../../formats/import/godot/paths.ts";
import { type ArtKind, savedCell, withArtPaths } from "../../../formats/project/tiles/map-art.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import { gridSpaceOf, type Project } from "../../../model/project.ts";
import type { PartRule } from "../../../model/settings/part-rules.ts";
import type { TileId } from "../../../model/tiles/tileset.ts";
import { partsOfLayer } from "../../../resolve/entities/level-entities.ts";
import { markedSpawn } from "../../../resolve/parts/start-place.ts";
import { diskFiles } from "../../disk.ts";
import type { FileCopier } from "./file-copier.ts";

/** Returns the copies of the map's images and scenes. What cannot be read is left out, with a warning if it was painted. */
export async function storeMap(
  loaded: LoadResult,
  input: string,
  folder: string,
  copier: FileCopier,
): Promise<OutputFile[]> {
  if (!loaded.project.importedTiles) return [];
  const { files } = copier;
  const kinds = new Map<string, ArtKind>();
  withArtPaths(loaded.project, (path, kind) => kinds.set(path, kind) && path);
  const paths = new Map<string, string>();
  const copies: OutputFile[] = [];
  for (const [path, kind] of kinds) {
    const [written, id] = kind === "material" ? path.split("::") : [path];
    const file = await copier.find(input, written);
    // Godot reads these, so a build keeps them, and the map's reader has not warned of them.
    if (file !== undefined && isUnreadableImage(file)) {
      const message = `the editor cannot show ${written}, so it is left out. Save it as PNG, and use that in the map.`;
      loaded.problems.push(problemIn(input, "warning", "art-not-imported", message));
    }
    if (file === undefined || (kind === "image" && !(await isReadable(files, file)))) continue;
    try {
      const stored = await copier.collect(input, file, id);
      copies.push(...stored.copies);
      // The editor reads an image from the project's folder, so one in the game is named by the way there.
      const isInGame = kind === "image" && stored.path.startsWith(RES);
      const [from, to] = [await fullPathOf(diskFiles, folder), await fullPathOf(files, file)];
      paths.set(path, isInGame ? relative(from, to) : stored.path);
    } catch (error) {
      loaded.problems.push(...problemsOf(error).map((problem) => ({ ...problem, severity: "warning" as const })));
    }
  }
  storeStarts(loaded.project);
  storeCells(loaded, input, (path) => path === undefined || paths.has(path));
  loaded.project = withArtPaths(loaded.project, (path) => paths.get(path));
  return copies;
}

const isReadable = async (files: Files, file: string): Promise<boolean> =>
  isImagePath(file) && (await ignoringProblems(files.readImage(file))) !== undefined;

/** A saved object is an ordinary entity, so the start that it marks becomes its level's own. */
function storeStarts(project: Project): void {
  for (const level of project.levels) {
    if (level.kind !== "2d") continue;
    const layers = level.layers.filter(({ visible, objects }) => visible && objects.length > 0);
    const marked = markedSpawn(
      layers.map((layer) => ({
        parts: partsOfLayer(project, layer, level).filter(({ source }) => source),
        space: gridSpaceOf(project, level, layer),
        offset: layer.style.offset ?? [0, 0],
      })),
    );
    if (marked) level.spawn = gridSpaceOf(project, level).cellAt(marked);
  }
}

/** Erases the tiles that the project cannot show, and gives a rule to each icon that has none. */
function storeCells(
  { project, assets, problems }: LoadResult,
  input: string,
  isKept: (path?: string) => boolean,
): void {
  const added = new Map<string, PartRule>();
  const canShow = (tileset: string, id: TileId): boolean => {
    const tile = assets.tilesets.get(tileset)?.get(id);
    return tile !== undefined && isKept(tile.picture?.image) && isKept(tile.settings.scene);
  };
  const stored = (cell: Cell): Cell | undefined => {
    const { tile, isScenery } = project.importedTiles?.get(cell.family) ?? {};
    if (!tile) return cell;
    if (isScenery) {
      const saved = savedCell(project, cell);
      return saved.tile && canShow(saved.family, saved.tile) ? cell : undefined;
    }
    const kind = tile.label ?? tile.name;
    // An IntGrid mostly marks walls, which then take a few large bodies when they are made solid, and not one a cell.
    added.set(kind, { kind, grow: tile.sheet.isValues ? "rectangle" : "single", ignore: true });
    return { family: kind };
  };
  const lost = { cells: 0, levels: new Set<string>() };
  for (const level of project.levels.filter(({ kind }) => kind === "2d")) {
    for (const layer of level.layers) {
      for (const entity of [...layer.entities])
        if (entity.picture && !canShow(entity.picture.tileset, entity.picture.tile))
          layer.entities.set({ ...entity, picture: undefined });
      const erased = replaceCells(layer, stored);
      lost.cells += erased;
      if (erased > 0) lost.levels.add(level.name);
    }
  }
  if (lost.cells > 0) {
    const message = `in ${quoteSome([...lost.levels])}, ${counted(lost.cells, "cell is", "cells are")} left out, since a tile or its image is missing. Mend that, and import the map again.`;
    problems.push(problemIn(input, "warning", "not-imported", message));
  }
  if (added.size === 0) return;
  project.parts = { ...project.parts, rules: [...(project.parts?.rules ?? []), ...added.values()] };
  const message = `the cells of ${quoteSome([...added.keys()])} neither collide nor become anything yet. To make walls of them, double-click their icon in the editor, and choose "A sprite or a marker" and "Solid".`;
  problems.push(problemIn(input, "warning", "no-rule-for-icon", message));
}

/** Returns how many cells were erased. */
function replaceCells(layer: Layer, replace: (cell: Cell) => Cell | undefined): number {
  const replacements = new Map<Cell, { cell: Cell | undefined }>();
  const changes: [at: Vec2, cell: Cell | undefined][] = [];
  layer.forEach2D((x, y, before) => {
    const { cell } = getOrInsert(replacements, before, () => ({ cell: replace(before) }));
    if (cell !== before) changes.push([[x, y], cell]);
  });
  for (const [[x, y], cell] of changes) layer.set([x, 0, y], cell);
  return changes.filter(([, cell]) => !cell).length;
}
