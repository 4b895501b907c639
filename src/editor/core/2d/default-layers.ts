/** Where a project has terrain, each thing that is painted finds its own layer, so that a tree never replaces grass. */

import { getOrInsert } from "../../../base/collections.ts";
import { addVec3, to3D, type Vec2, type Vec3 } from "../../../base/space.ts";
import { assign, type Edit } from "../../../model/history.ts";
import { Layer } from "../../../model/layer.ts";
import { FOUR_SIDES } from "../../../resolve/walking/sides.ts";
import { WalkGrid } from "../../../resolve/walking/walk-grid.ts";
import type { Editor } from "../editor.ts";
import { freshTitle, namedKinds } from "../names.ts";

/** By layer and kind: a cell that was last seen to hold it, or else the step of undo at which none did. */
const sightings = new WeakMap<Layer, Map<string, { at?: Vec3; step?: unknown }>>();

/** A palette keeps kinds that are long gone, so it can only rule one out. */
function holds({ document }: Editor, layer: Layer, kind: string): boolean {
  if (!layer.palette.some((cell) => cell?.family === kind)) return false;
  const seen = getOrInsert(sightings, layer, () => new Map());
  const last = seen.get(kind);
  if (last?.at && layer.get(last.at)?.family === kind) return true;
  if (last && !last.at && last.step === document.lastStep) return false;
  let at: Vec3 | undefined;
  layer.edits.forEach((x, y, z, code) => {
    if (!at && layer.palette[code]?.family === kind) at = [x, y, z];
  });
  seen.set(kind, { at, step: document.lastStep });
  return at !== undefined;
}

export const isDeck = (editor: Editor, kind = ""): boolean => editor.terrains.get(kind)?.role === "deck";
const decksOf = (editor: Editor): string[] => [...editor.terrains.keys()].filter((kind) => isDeck(editor, kind));
const isNamedFor = ({ name }: Layer, kind: string): boolean => [kind, `${kind}s`].includes(name.toLowerCase());

/** What a kind can share a layer with: parts with parts, decks with decks, and other terrain with what it joins. */
function kinOf(editor: Editor, kind: string): string[] {
  const terrain = editor.terrains.get(kind);
  if (!terrain) return [...editor.rules.keys()];
  if (terrain.role === "deck") return decksOf(editor);
  const joiners = [...editor.terrains.values()].filter(({ joins }) => joins?.includes(kind));
  return [...(terrain.joins ?? []), ...joiners.map(({ name }) => name)];
}

/** The layer that holds a kind in another level, whose name and height are likely to suit it here too. */
function precedentOf(editor: Editor, kind: string): Layer | undefined {
  if (isDeck(editor, kind)) return undefined;
  const others = editor.project.levels.filter((level) => level !== editor.level && level.view === editor.level.view);
  return others.flatMap(({ layers }) => layers).find((layer) => holds(editor, layer, kind));
}

/** The layer that holds a kind, is named after it, holds its kin, or is free. Of several, `preferred` comes first. */
export function homeOf(editor: Editor, kind: string, preferred: Layer | undefined): Layer | undefined {
  const layers = [...(preferred ? [preferred] : []), ...editor.level.layers.toReversed()];
  const precedent = precedentOf(editor, kind);
  const suits = (layer: Layer): boolean => layer.height === (precedent ?? layer).height;
  const isFree = (layer: Layer): boolean =>
    layer.count === 0 &&
    suits(layer) &&
    ![...editor.terrains.keys()].some((name) => isNamedFor(layer, name.toLowerCase()));
  // A layer's name fits kinds that differ only in case alike, but it is the home of the one that it holds.
  const namesakes = namedKinds(editor).filter(({ name }) => name.toLowerCase() === kind.toLowerCase());
  const isNamed = (layer: Layer): boolean =>
    isNamedFor(layer, kind.toLowerCase()) && !namesakes.some(({ name }) => holds(editor, layer, name));
  return (
    layers.find((layer) => holds(editor, layer, kind)) ??
    layers.find((layer) => isNamed(layer) || layer.name === precedent?.name) ??
    layers.find((layer) => suits(layer) && kinOf(editor, kind).some((kin) => holds(editor, layer, kin))) ??
    layers.find(isFree)
  );
}

/** For a kind that has no home. It joins the level with its first cell. */
export function spareLayer(editor: Editor, kind: string, height = 0): Layer {
  const [first, ...rest] = isDeck(editor, kind) ? "bridges" : editor.terrains.has(kind) ? kind : "props";
  const like = precedentOf(editor, kind) ?? { name: `${first.toUpperCase()}${rest.join("")}`, height };
  return Object.assign(new Layer(freshTitle(like.name, editor.level.layers)), { height: like.height });
}

/** The level's layers with a spare one among them: new ground over the other ground, and anything else on top. */
export function withLayer(editor: Editor, layer: Layer, kind = ""): Layer[] {
  const { layers } = editor.level;
  const isGround = (name = ""): boolean => editor.terrains.has(name) && !isDeck(editor, name);
  const below = (each: Layer): boolean =>
    !isGround(kind) || each.count === 0 || each.palette.some((cell) => isGround(cell?.family));
  return layers.toSpliced(layers.findLastIndex(below) + 1, 0, layer);
}

export const addingLayer = (editor: Editor, layer: Layer, kind?: string): Edit =>
  assign(editor.level, "layers", withLayer(editor, layer, kind));

/** The height of the highest walkable land beside some cells, or on them. */
export function landHeightAround(editor: Editor, cells: readonly Vec2[]): number | undefined {
  const terrain = [...editor.terrains.values()].filter(({ role }) => role !== "deck");
  const land = new WalkGrid({ terrain }, editor.shownLayers);
  const heights = cells.flatMap(([x, y]) =>
    [{ x: 0, y: 0 }, ...FOUR_SIDES].flatMap((side) => land.floorAt(x + side.x, y + side.y)?.height ?? []),
  );
  return heights.length > 0 ? heights.reduce((a, b) => Math.max(a, b)) : undefined;
}

export function deckLayer(editor: Editor, kind: string, height: number): Layer {
  const layers = editor.level.layers.filter((layer) => layer.height === height);
  return (
    layers.find((layer) => [kind, ...decksOf(editor)].some((deck) => holds(editor, layer, deck))) ??
    layers.find(({ name, count }) => count === 0 && /^bridges\b/i.test(name)) ??
    spareLayer(editor, kind, height)
  );
}

/** For a stroke that starts at a cell. A deck carries on one of its kind there, or else leaves from the highest land. */
export function layerToPaint(editor: Editor, at: Vec3): Layer | undefined {
  const { kind } = editor;
  if (!editor.findsLayers || kind === undefined) return editor.layer;
  if (isDeck(editor, kind) && editor.level.view === "top") {
    const near = [at, ...FOUR_SIDES.map(({ x, y }) => addVec3(at, to3D([x, y])))];
    const begun = editor.shownLayers.findLast((layer) => near.some((cell) => layer.get(cell)?.family === kind));
    const height = landHeightAround(editor, [[at[0], at[2]]]);
    if (begun || height !== undefined) return begun ?? deckLayer(editor, kind, height ?? 0);
  }
  return editor.home ?? spareLayer(editor, kind);
}
