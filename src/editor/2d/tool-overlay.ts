import { boxOfCell, to2D } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level2D } from "../../model/level.ts";
import { type CellRect, rectOfBox, rectOfCell } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import type { EntityPreview } from "../core/entities/aim.ts";
import { boundsOfChanges, type LayerChange, type Pointer } from "../core/level-editing.ts";
import { Memo } from "../core/memo.ts";
import type { ToolPreview } from "../core/tools/tool.ts";
import type { Camera2D } from "./camera.ts";
import { drawIconGhost, drawTileGhost, type FrameToDraw, MAX_GHOST_TILES } from "./drawing/ghost.ts";
import { drawRect, drawSpawn, SELECTED } from "./drawing/overlays/guides.ts";
import { previewScene, type Scene2D } from "./drawing/scene.ts";
import type { ShownGrids } from "./pointer.ts";

/** Draws what the active tool would do to cells, the selection and the player's start. */
export class ToolOverlay {
  private preview: ToolPreview = {};
  private readonly after = new Memo<Scene2D>();
  private readonly editor: Editor;
  private readonly grids: ShownGrids;
  private readonly camera: Camera2D;

  constructor(editor: Editor, grids: ShownGrids, camera: Camera2D) {
    this.editor = editor;
    this.grids = grids;
    this.camera = camera;
  }

  get entities(): EntityPreview | undefined {
    return this.preview.entities;
  }

  show({ changes = [], layers, outline, entities }: ToolPreview, pointer?: Pointer): void {
    const plain = changes.length === 0 && !entities && pointer ? boxOfCell(pointer.place) : undefined;
    const pointedAt = changes.filter(({ isImplied }) => !isImplied);
    const isOutlined = pointedAt.length === 1 || pointedAt.length > MAX_GHOST_TILES;
    outline ??= plain ?? (isOutlined ? boundsOfChanges(pointedAt) : undefined);
    this.preview = { changes, layers, entities, outline };
  }

  drawGhost(level: Level2D, frame: FrameToDraw): void {
    const { scene } = frame;
    drawTileGhost(frame, this.preview.changes ?? [], (changes) =>
      this.after.get([this.preview, scene.terrain, scene.entities, ...scene.ambient], () =>
        previewScene(this.editor, level, scene, { changes, layers: this.layersAfter(level, changes) }),
      ),
    );
  }

  drawGuides({ spawn }: Level2D, frame: FrameToDraw): void {
    const { selection, tiles } = this.editor;
    const { ratio, inView } = this.camera;
    const { changes = [], outline } = this.preview;
    const { strokeLayer } = this.grids;
    const inspected = selection.inspected.value;
    const mark = (layer: Layer | undefined, rect: CellRect, colour: string): void =>
      drawRect(frame.targetOf(layer), rect, inView, colour, ratio);
    if (spawn) drawSpawn(frame.targetOf(), spawn, ratio);
    if (selection.box.value) mark(strokeLayer, rectOfBox(selection.box.value), SELECTED);
    if (outline) mark(changes[0]?.layer ?? strokeLayer, rectOfBox(outline), "#ffffff");
    drawIconGhost(frame, changes, tiles.rules);
    if (inspected) mark(inspected.layer, rectOfCell(to2D(inspected.at)), SELECTED);
  }

  /** A paste may bring new layers, and a stroke may bring the default layer of its tile. */
  private layersAfter(level: Level2D, changes: readonly LayerChange[]): readonly Layer[] {
    const first = changes.find(({ layer }) => !level.layers.includes(layer));
    return (
      this.preview.layers ??
      (first ? this.editor.defaultLayers.layersWith(first.layer, first.cell?.family) : level.layers)
    );
  }
}
