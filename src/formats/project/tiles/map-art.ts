/** What changes when the tiles of another editor's map are saved in a project. */

import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Project } from "../../../model/project.ts";

/** A map's cell is named after its tile. This gives the cell of a tileset that it is saved as, or else the cell itself. */
export function savedCell({ importedTiles }: Pick<Project, "importedTiles">, cell: Cell): Cell {
  const imported = importedTiles?.get(cell.family);
  const place = imported?.isScenery ? imported.tile.inTileset : undefined;
  if (!place) return cell;
  const [{ tileset, id }, { flip, alternative }] = [place, cell];
  return { family: tileset.name, tile: alternative ? [id[0], id[1], alternative] : id, flip };
}

/** Copies an imported layer, with all its cells as hand edits that name tilesets. */
export function withSavedCells(project: Pick<Project, "importedTiles">, layer: Layer): Layer {
  const copy = layer.withoutSources();
  for (const [code, cell] of copy.palette.entries()) if (cell) copy.redefine(code, savedCell(project, cell));
  return copy;
}

export type ArtKind = "image" | "scene" | "material";

/** Gives the path that a file is to have, or nothing to leave out whatever shows it. What loses a material is kept. */
export type PathChange = (path: string, kind: ArtKind) => string | undefined;

/** Copies a project with other paths in its tilesets, its terrain and its layers. */
export function withArtPaths(project: Project, change: PathChange): Project {
  const moved = <T extends object>(owner: T, key: keyof T, kind: ArtKind = "image"): T[] => {
    const path = owner[key] === undefined ? undefined : change(owner[key] as string, kind);
    return path === undefined && owner[key] !== undefined ? [] : [{ ...owner, [key]: path }];
  };
  const redrawn = <T extends { material?: string }>(owner: T): T =>
    owner.material === undefined ? owner : { ...owner, material: change(owner.material, "material") };
  const tilesets = project.tilesets
    ?.flatMap((tileset) => moved(tileset, "sheet"))
    .map((tileset) => ({
      ...tileset,
      tiles: tileset.tiles
        ?.flatMap((tile) => moved(tile, "image"))
        .flatMap((tile) => moved(tile, "scene", "scene"))
        .map(redrawn),
    }));
  const levels = project.levels.map((level) => ({
    ...level,
    layers: level.layers.map((layer) => {
      const { style, objects } = layer;
      if (!style.image && !style.material) return layer;
      const image = style.image && moved(style.image, "path").at(0);
      return Object.assign(withSavedCells(project, layer), { objects, style: { ...redrawn(style), image } });
    }),
  }));
  const terrain = project.terrain?.flatMap((each) =>
    each.tileset === undefined ? moved(each, "sheet") : tilesets?.some(({ name }) => name === each.tileset) ? each : [],
  );
  return { ...project, tilesets, terrain, levels };
}
