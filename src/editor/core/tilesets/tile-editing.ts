import type { AssetStore } from "../../../assets/store.ts";
import { to2D, to3D, type Vec2, type Vec3 } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Edit } from "../../../model/history.ts";
import type { Layer } from "../../../model/layer.ts";
import { gridSpaceOf } from "../../../model/project.ts";
import type { TilePattern } from "../../../model/tiles/stamp.ts";
import type { DefaultLayers } from "../2d/default-layers.ts";
import { Editing2D } from "../2d/editing.ts";
import type { EditContext } from "../context.ts";
import type { LayerChange, Pointer, StrokeStart } from "../level-editing.ts";
import { Memo } from "../memo.ts";
import { MAX_TOOL_CELLS, type StrokeShape } from "../tools/tool-areas.ts";
import { layerCovering } from "./covered-tiles.ts";
import { repeated, scattered, stamped, stretched } from "./laying.ts";
import type { PatternTile } from "./patterns.ts";
import { StaggeredCells } from "./staggered-cells.ts";

export type TileContext = EditContext & { assets: AssetStore; defaultLayers: DefaultLayers };

/** Says what hides the tiles that a stroke has laid, if anything does. */
export function whyTilesAreUnseen(
  { document, assets }: TileContext,
  changes: readonly LayerChange[],
): string | undefined {
  if (changes.length === 0) return undefined;
  const { name, style } = changes[0].layer;
  if (style.opacity === 0) return `The layer "${name}" has an opacity of 0, so that does not show.`;
  const cover = layerCovering({ project: document.project, assets }, document.level, changes);
  return cover && `That was painted on "${name}", and lies under the layer "${cover.name}".`;
}

/** What editing means in a 2D level while a tileset is chosen. */
export class TileEditing extends Editing2D {
  private readonly editor: TileContext;
  /** Random tiles stay the same between two steps of undo, so that a stroke paints what its ghost showed. */
  private readonly seed = new Memo<number>();

  constructor(editor: TileContext) {
    super(editor);
    this.editor = editor;
  }

  /** Repainting keeps off a layer that tiles would not be added to either. */
  override strokeStart(pointer: Pointer): StrokeStart {
    const { brush, tiles, defaultLayers, layer: active } = this.editor;
    const [start, tileset] = [super.strokeStart(pointer), tiles.chosenTileset];
    if (brush.mode.value !== "repaint" || !start.layer || !tileset) return start;
    return defaultLayers.forTiles.suits(start.layer, tileset) ? start : { at: pointer.place, layer: active };
  }

  override dragEnd(_from: Vec3, to: Vec3): Vec3 {
    return to;
  }

  override changesFor(layer: Layer, cells: readonly Vec3[], shape?: StrokeShape): LayerChange[] {
    const { brush, tileBrush } = this.editor;
    const [mode, { pattern }] = [brush.mode.value, tileBrush];
    if (mode === "erase") return super.changesFor(layer, cells);
    const tiles = pattern ? this.laid(pattern, layer, cells.map(to2D), shape) : [];
    const reached = mode === "add" ? tiles : tiles.filter(({ at }) => layer.get2D(...at));
    return reached.map(({ at, cell }) => ({ layer, at: to3D(at), cell }));
  }

  override addingLayer(layer: Layer): Edit | undefined {
    return this.editor.defaultLayers.forTiles.preparing(layer);
  }

  override whyUnseen(changes: readonly LayerChange[]): string | undefined {
    const { tileBrush, brush } = this.editor;
    if (brush.mode.value === "erase") return undefined;
    return tileBrush.pattern ? whyTilesAreUnseen(this.editor, changes) : "Pick a tile in the palette first.";
  }

  private laid(pattern: TilePattern, layer: Layer, area: readonly Vec2[], shape?: StrokeShape): PatternTile[] {
    const { document, tileBrush } = this.editor;
    const laying = pattern.tiles.length > 1 ? tileBrush.laying.value : "stamp";
    const cells = new StaggeredCells(gridSpaceOf(document.project, document.level, layer).grid);
    if (laying === "random") {
      const seed = this.seed.get([document.lastStep], () => (this.seed.last ?? 0) + 1);
      return scattered(pattern, area, seed, (cell: Cell) => tileBrush.tileOf(cell)?.settings.weight ?? 1);
    }
    // The brush paints its path piece by piece, so each piece joins what is there.
    const isPiece = shape && "path" in shape && shape.isGrowing;
    if (laying === "stretch") return stretched(pattern, area, isPiece ? (at) => layer.get2D(...at) : undefined);
    if (shape && "path" in shape && tileBrush.isStamping)
      return stamped(pattern, shape.path.map(to2D), to2D(shape.start), cells).slice(0, MAX_TOOL_CELLS);
    return repeated(pattern, area, shape && "corner" in shape ? to2D(shape.corner) : [0, 0], cells);
  }
}
