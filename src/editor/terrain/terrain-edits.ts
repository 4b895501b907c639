import type { Vec2 } from "../../base/space.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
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

/** The edit that changes the tile size. The parts' art keeps the size that it was made for. */
export function resizingTiles({ project, tiles: { tileSize, artSize } }: Editor, size: Vec2): Edit {
  if (String(size) === String(tileSize)) return group([]);
  const parts = project.parts && { ...project.parts, tileSize: artSize };
  return group([assign(project, "tileSize", size), assign(project, "parts", parts)]);
}

export const resizeTiles = (editor: Editor, size: Vec2): void =>
  editor.document.apply("Change tile size", resizingTiles(editor, size));
