import { to3D, type Vec2, type Vec3 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import { type LayerGrid, levelGrids } from "../core/2d/grids/layer-grid.ts";
import type { Editor } from "../core/editor.ts";
import type { Pointer } from "../core/level-editing.ts";
import type { Camera2D } from "./camera.ts";

/** Says where the open level's layers are seen now, parallax included, and what a point of the plane points at. */
export class ShownGrids {
  private readonly editor: Editor;
  private readonly camera: Camera2D;

  constructor(editor: Editor, camera: Camera2D) {
    this.editor = editor;
    this.camera = camera;
  }

  /** The layer that the next stroke goes to, which may still have to be added. */
  get strokeLayer(): Layer | undefined {
    const { defaultLayers, layer, tool, brush } = this.editor;
    const isAdding = tool.value.options?.includes("mode") && brush.mode.value === "add";
    return (isAdding ? defaultLayers.planned : undefined) ?? layer;
  }

  ofCells(layer?: Layer): LayerGrid {
    return levelGrids(this.editor.project, this.editor.level).ofCells(layer).movedBy(this.camera.shiftOf(layer));
  }

  ofEntities(layer?: Layer): LayerGrid {
    return levelGrids(this.editor.project, this.editor.level).ofEntities(layer).movedBy(this.camera.shiftOf(layer));
  }

  /** The cell that is hit is the one that is seen, which is on the last layer that has a cell there. */
  pointerAt(point: Vec2): Pointer {
    const placeOn = (layer: Layer | undefined): Vec3 => to3D(this.ofCells(layer).cellAt(point));
    const { strokeLayer } = this;
    const layer = this.editor.document.shownLayers.findLast((each) => each.get(placeOn(each)));
    const hit = layer && { layer, cell: placeOn(layer), normal: [0, 0, 0] as const };
    return {
      hit,
      place: placeOn(strokeLayer),
      placeOn,
      follow: (from, later) => later.placeOn?.(from === hit?.cell ? layer : strokeLayer),
      atHeight: () => to3D(this.ofCells().placeAt(point)),
    };
  }
}
