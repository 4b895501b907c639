import { MATCHED } from "../../../assets/terrain/layouts.ts";
import { to2D, to3D, type Vec2, type Vec3 } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Edit } from "../../../model/history.ts";
import type { Layer } from "../../../model/layer.ts";
import { gridSpaceOf } from "../../../model/project.ts";
import { paintsPlainTiles, type Terrain } from "../../../model/settings/terrain.ts";
import { Editing2D } from "../2d/editing.ts";
import { joinedArea } from "../2d/fill-area.ts";
import type { FillArea, LayerChange } from "../level-editing.ts";
import { type TileContext, whyTilesAreUnseen } from "../tilesets/tile-editing.ts";
import { marksOf, matchingOf } from "./marking.ts";
import { TileMarks } from "./tile-marks.ts";
import { layTerrainTiles, terrainOfTile } from "./tile-strokes.ts";

/** What editing means in a 2D level while the chosen terrain paints plain tiles. */
export class TileTerrainEditing extends Editing2D {
  private readonly editor: TileContext;

  constructor(editor: TileContext) {
    super(editor);
    this.editor = editor;
  }

  override changesFor(layer: Layer, cells: readonly Vec3[]): LayerChange[] {
    const { brush, tiles } = this.editor;
    if (brush.mode.value === "erase") return super.changesFor(layer, cells);
    const reached = brush.mode.value === "add" ? cells : cells.filter((at) => layer.get(at));
    return this.hasTiles ? this.laying(layer, reached, tiles.chosenTerrain) : [];
  }

  override erasing(layer: Layer, cells: readonly Vec3[], began: Cell | undefined): LayerChange[] {
    const { all } = this;
    if (!terrainOfTile(all, began)) return super.erasing(layer, cells, began);
    // A stroke keeps to the terrain that it began on, and so spares the ground that it has just uncovered.
    const isAlike = (at: Vec3): boolean =>
      terrainOfTile(all, layer.get(at), terrainOfTile(all, began)) === terrainOfTile(all, began);
    return this.laying(layer, cells.filter(isAlike), undefined);
  }

  /** All tiles of one terrain look alike to a fill. The edges of a terrain that is matched by corners stop it. */
  override areaToFill(layer: Layer | undefined, start: Vec3): FillArea {
    if (!layer) return "not enclosed";
    const { all } = this;
    const lookOf = (at: Vec2): string => {
      const cell = layer.get2D(...at);
      const owner = terrainOfTile(all, cell);
      if (!owner) return cell ? `${cell.family} ${cell.tile}` : "";
      const isEdge = matchingOf(owner) === "corners" && TileMarks.of(owner).maskOf(cell) !== MATCHED.corners;
      return isEdge ? `${owner.name}\nedge` : owner.name;
    };
    const area = joinedArea(this.editor.document, layer, to2D(start), lookOf);
    return typeof area === "string" ? area : area.map(to3D);
  }

  override addingLayer(layer: Layer): Edit | undefined {
    return this.editor.defaultLayers.forTiles.preparing(layer);
  }

  override whyUnseen(changes: readonly LayerChange[]): string | undefined {
    if (this.editor.brush.mode.value === "erase") return undefined;
    if (!this.hasTiles) return "This terrain has no tiles yet. Mark them in its settings.";
    return whyTilesAreUnseen(
      this.editor,
      changes.filter(({ isImplied }) => !isImplied),
    );
  }

  private get hasTiles(): boolean {
    const terrain = this.editor.tiles.chosenTerrain;
    return terrain !== undefined && marksOf(terrain).length > 0;
  }

  private get all(): Terrain[] {
    return [...this.editor.tiles.terrains.values()].filter(paintsPlainTiles);
  }

  private laying(layer: Layer, cells: readonly Vec3[], terrain: Terrain | undefined): LayerChange[] {
    const { project, level } = this.editor.document;
    const space = gridSpaceOf(project, level, layer);
    return layTerrainTiles({ layer, space, seed: level.seed, terrain, all: this.all }, cells.map(to2D));
  }
}
