import type { Vec2 } from "../../base/space.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import { tileSizeOf } from "../../model/project.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/named-lists.ts";
import { erasingCells, renamingCells } from "../core/rename-and-delete.ts";

export function setTerrain(document: ProjectDocument, label: string, terrain: Terrain[], ...alongside: Edit[]): void {
  document.apply(label, group([assign(document.project, "terrain", terrain), ...alongside]));
}

export function changeTerrain(document: ProjectDocument, name: string, change: Partial<Terrain>): void {
  const all = (document.project.terrain ?? []).map((each) => (each.name === name ? { ...each, ...change } : each));
  setTerrain(document, "Change terrain", all);
}

/** A terrain with its own name, and the names of the terrain that it refers to, put through a function. */
export const withNames = (terrain: Terrain, renamed: (name: string) => string): Terrain => ({
  ...terrain,
  name: renamed(terrain.name),
  joins: terrain.joins?.map(renamed),
  shadow: terrain.shadow && renamed(terrain.shadow),
});

/** Renames a terrain, in its cells and in the terrain that refers to it too. */
export function renameTerrain(editor: Editor, from: string, to: string): void {
  const renamed = (name: string): string => (name === from ? to : name);
  const all = [...editor.tiles.terrains.values()].map((each) => withNames(each, renamed));
  setTerrain(editor.document, "Rename terrain", all, renamingCells(editor, "2d", from, to));
}

/** Deletes a terrain, and its cells in every 2D level. */
export function removeTerrain(document: ProjectDocument, name: string): void {
  const others = (document.project.terrain ?? []).flatMap((each) =>
    each.name === name
      ? []
      : {
          ...each,
          joins: each.joins?.filter((other) => other !== name),
          shadow: each.shadow === name ? undefined : each.shadow,
        },
  );
  setTerrain(document, "Delete terrain", others, erasingCells(document, "2d", name));
}

/** Adds a terrain that is cut from the same sheet as another, and has no tiles yet. */
export function addTerrainBeside(editor: Editor, other: Terrain): void {
  const { sheet, tileset, tileSize, margin, spacing, shape, cellSize, paintsTiles } = other;
  const name = unusedName(other.name, editor.tiles.names);
  const terrain = { name, sheet, tileset, tileSize, margin, spacing, shape, cellSize, paintsTiles, tiles: [] };
  setTerrain(editor.document, "Add terrain", [...editor.tiles.terrains.values(), terrain]);
  editor.chooseTile(name);
}

/** Changes the project's tile size. The parts' art, and each terrain that can be read, keep the size that they have. */
export function resizeTiles({ project, document, assets, tiles: { artSize } }: Editor, size: Vec2): void {
  const parts = project.parts && { ...project.parts, tileSize: artSize };
  const terrain = project.terrain?.map((each) => {
    if (!each.sheet || !assets.sheets.has(each.name)) return each;
    const tileSize = each.tileSize ?? tileSizeOf(project);
    return { ...each, tileSize: String(tileSize) === String(size) ? undefined : tileSize };
  });
  const edits = [
    assign(project, "tileSize", size),
    assign(project, "parts", parts),
    assign(project, "terrain", terrain),
  ];
  document.apply("Change tile size", group(edits));
}
