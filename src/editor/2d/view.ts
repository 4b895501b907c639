import { effect, signal } from "@preact/signals";
import type { Box, Vec2, Vec3 } from "../../base/space.ts";
import { boxOfCell, cellKey, to2D, to3D } from "../../base/space.ts";
import { TERRAIN_REACH } from "../../compile/terrain-tiles.ts";
import type { Level2D } from "../../model/level.ts";
import type { CellRect } from "../core/2d/rect.ts";
import { rectOfBox, rectOfCell } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import type { LayerChange, Pointer } from "../core/level-editing.ts";
import { boundsOfChanges } from "../core/level-editing.ts";
import { Memo } from "../core/memo.ts";
import type { ToolPreview } from "../core/tools/tool.ts";
import { isPlaying } from "../play/playing.ts";
import { blankCanvas } from "../ui/canvas.ts";
import { showsColliders, showsMasks } from "../workspace/overlays.ts";
import type { EditorView, ScreenPoint } from "../workspace/view.ts";
import { frameSeconds } from "../workspace/view.ts";
import type { Art2D } from "./art.ts";
import { Camera2D } from "./camera.ts";
import { Display2D } from "./display.ts";
import type { CellCanvas } from "./drawing/cell-canvas.ts";
import type { Character2D } from "./drawing/character.ts";
import type { FrameToDraw } from "./drawing/ghost.ts";
import { drawIconGhost, drawTerrainGhost, drawWithCharacter, MAX_GHOST_TILES } from "./drawing/ghost.ts";
import { drawGrid, drawRect, drawSpawn, SELECTED } from "./drawing/guides.ts";
import type { PaintOptions } from "./drawing/level-painter.ts";
import { LevelPainter } from "./drawing/level-painter.ts";
import { PatchCache } from "./drawing/patch-cache.ts";
import type { Scene2D } from "./drawing/scene.ts";
import { previewScene } from "./drawing/scene.ts";
import { LiveLevel2D } from "./live-level.ts";

const BACKDROP = { icons: "#262c3b", art: "#5f9fd0" };
/** What an empty level opens on. */
const EMPTY_VIEW: CellRect = [0, 0, 28, 16];

/** The view of a 2D level. It draws only when something has changed. */
export class View2D implements EditorView {
  private readonly context = blankCanvas([1, 1], false);
  readonly canvas = this.context.canvas;
  readonly camera = new Camera2D();
  readonly art: Art2D;
  readonly display: Display2D;
  readonly live: LiveLevel2D;
  readonly beforeFrame = new Set<(seconds: number) => void>();
  /** The character, while the level is being played. */
  character: Character2D | undefined;
  /** The deck number that the character is on, for the status bar. */
  readonly characterDeck = signal(0);

  private readonly editor: Editor;
  private readonly patches = new PatchCache();
  private readonly painter = new Memo<LevelPainter>();
  private unreachable: ReadonlySet<number> = new Set();
  private preview: ToolPreview = {};
  /** The file of the level that the camera was last pointed at. */
  private opened: string | undefined;
  private frameRequest: number | undefined;
  private lastFrame = 0;

  constructor(editor: Editor, art: Art2D) {
    this.editor = editor;
    this.art = art;
    this.display = new Display2D(editor.tiles);
    this.live = new LiveLevel2D(editor, art);
    new ResizeObserver(() => this.draw(performance.now())).observe(this.canvas);
    effect(() => this.levelChanged());
    effect(() => {
      [editor.selection.box.value, editor.selection.inspected.value, this.display.grid.value, this.paintOptions];
      this.redraw();
    });
    this.live.walkChecker.result.subscribe(({ unreachable }) => {
      const before = this.unreachable;
      this.unreachable = unreachable;
      this.patches.outdate(
        [...before, ...unreachable].filter((key) => before.has(key) !== unreachable.has(key)),
        0,
      );
      this.redraw();
    });
    // Lengths that were drawn before the font came are drawn again.
    document.fonts.addEventListener("loadingdone", () => {
      this.painter.last = undefined;
      this.redraw();
    });
  }

  levelChanged(): void {
    // A tile of corners covers a part of the next cell too.
    this.patches.outdate(this.live.update(), Math.max(this.painter.last?.reach ?? 0, TERRAIN_REACH + 1));
    this.redraw();
  }

  redraw(): void {
    this.frameRequest ??= requestAnimationFrame((now) => {
      this.frameRequest = undefined;
      this.draw(now);
    });
  }

  /** The cell that is hit is the one that is seen, which is on the last layer that has a cell there. */
  pointerAt(at: ScreenPoint): Pointer {
    const [x, y] = this.camera.toCells(this.pixelAt(at));
    const place = to3D([Math.floor(x), Math.floor(y)]);
    const layer = this.editor.document.shownLayers.findLast((each) => each.get(place));
    return {
      hit: layer && { layer, cell: place, normal: [0, 0, 0] },
      place,
      follow: (_, later) => later.place,
      atHeight: () => to3D([x, y]),
    };
  }

  show({ changes = [], layers, outline }: ToolPreview, pointer?: Pointer): void {
    const plain = changes.length === 0 && pointer ? boxOfCell(pointer.place) : undefined;
    const isOutlined = changes.length === 1 || changes.length > MAX_GHOST_TILES;
    this.preview = {
      changes,
      layers,
      outline: outline ?? plain ?? (isOutlined ? boundsOfChanges(changes) : undefined),
    };
    this.redraw();
  }

  directionOf(right: number, ahead: number): Vec3 {
    return to3D([right, 0 - ahead]);
  }

  pan(right: number, ahead: number): void {
    this.camera.pan(right * this.canvas.height, -ahead * this.canvas.height);
    this.redraw();
  }

  zoom(factor: number, about?: ScreenPoint): void {
    this.camera.zoom(factor, about && this.pixelAt(about));
    this.redraw();
  }

  frame(box: Box): void {
    this.camera.frame(rectOfBox(box));
    this.redraw();
  }

  lookAtLevel(): void {
    this.camera.frame(this.live.parts.bounds() ?? EMPTY_VIEW);
    this.redraw();
  }

  /** Outlines and masks are left out during play, where they would only be in the way. */
  private get paintOptions(): PaintOptions {
    const { display, editor } = this;
    return {
      outlines: display.outlines.value && !isPlaying.value,
      decks: editor.tiles.showsEntrances.value,
      collision: showsColliders.value,
      masksOf: showsMasks.value && !isPlaying.value ? editor.layer : undefined,
      unreachable: display.unreachable.value ? this.unreachable : undefined,
    };
  }

  private open({ spawn, file }: Level2D): void {
    const bounds = this.live.parts.bounds() ?? EMPTY_VIEW;
    this.camera.open(bounds, spawn ?? [bounds[0], bounds[1]]);
    this.patches.clear();
    this.opened = file;
  }

  private pixelAt({ clientX, clientY }: ScreenPoint): Vec2 {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(clientX - left) * this.camera.ratio, (clientY - top) * this.camera.ratio];
  }

  private fitCanvas(): void {
    const { canvas, camera } = this;
    const { tileSize } = this.editor.tiles;
    const { width, height } = canvas.getBoundingClientRect();
    const size: Vec2 = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (String(size) !== String(camera.size)) [canvas.width, canvas.height] = size;
    Object.assign(camera, { size, ratio: devicePixelRatio, aspect: tileSize[1] / tileSize[0] });
  }

  /** When anything but cells has changed the picture, this makes a new painter and outdates every patch. */
  private painterFor(cell: Vec2, { terrain }: Scene2D, { unreachable, ...options }: PaintOptions): LevelPainter {
    const [finalArt, { ratio }] = [this.display.finalArt.value, this.camera];
    const inputs = [
      this.editor.project.parts,
      terrain,
      finalArt,
      ...Object.values(options),
      unreachable === undefined,
      ratio,
      ...cell,
    ];
    return this.painter.get(inputs, () => {
      this.patches.outdateAll();
      return new LevelPainter(this.art, cell, ratio, finalArt);
    });
  }

  private draw(now: number): void {
    const { editor, camera, context, canvas } = this;
    const level = editor.document.level2D;
    if (!level || canvas.clientHeight === 0) return;
    this.fitCanvas();
    if (this.opened !== level.file) this.open(level);
    const seconds = frameSeconds(now - this.lastFrame, this.character !== undefined);
    this.lastFrame = now;
    for (const step of this.beforeFrame) step(seconds);

    const { paintOptions: options, character } = this;
    const { isWalkable } = editor.tiles;
    const { inView } = camera;
    const target: CellCanvas = { ...camera.layout, context };
    const scene = this.live.sceneOf(level);
    const painter = this.painterFor(target.cell, scene, options);
    const backdrop = this.display.finalArt.value && !isWalkable ? BACKDROP.art : BACKDROP.icons;
    const frame: FrameToDraw = { target, inView, painter, scene, options, backdrop };
    // Terrain would hide a grid that lay under it.
    const grid = this.display.grid.value && !character && (isWalkable ? "over" : "under");

    Object.assign(context, { fillStyle: backdrop }).fillRect(0, 0, canvas.width, canvas.height);
    if (grid === "under") drawGrid(target, inView, camera.ratio);
    const paint = (on: CellCanvas, area: CellRect): void => painter.paint(on, area, scene, options);
    if (!this.patches.draw(target, inView, { layers: [...scene.layers.keys()], reach: painter.reach, paint }))
      this.redraw();
    if (character) drawWithCharacter(frame, character);
    else drawTerrainGhost(frame, this.preview.changes ?? [], (changes) => this.sceneAfter(level, scene, changes));
    if (grid === "over") drawGrid(target, inView, camera.ratio);
    if (!character) this.drawGuides(level, frame);
  }

  /** A paste may bring new layers, and a stroke may bring the default layer of its tile. */
  private sceneAfter(level: Level2D, scene: Scene2D, changes: readonly LayerChange[]): Scene2D {
    const first = changes.find(({ layer }) => !level.layers.includes(layer));
    const layers =
      this.preview.layers ??
      (first ? this.editor.defaultLayers.layersWith(first.layer, first.cell?.family) : level.layers);
    return previewScene(this.editor, level, scene, { changes, layers });
  }

  private drawGuides({ spawn }: Level2D, { target, painter }: FrameToDraw): void {
    const { selection, tiles } = this.editor;
    const { ratio } = this.camera;
    const { changes = [], outline } = this.preview;
    if (spawn) drawSpawn(target, spawn, ratio);
    if (selection.box.value) drawRect(target, rectOfBox(selection.box.value), SELECTED, ratio);
    if (outline) drawRect(target, rectOfBox(outline), "#ffffff", ratio);
    drawIconGhost(target, painter, changes, tiles.rules);
    const inspected = selection.inspected.value;
    if (!inspected) return;
    const at = to2D(inspected.at);
    const part = this.live.parts.layers.get(inspected.layer)?.grown.get(cellKey(...at))?.of;
    if (part) painter.highlight(target, part, SELECTED);
    else drawRect(target, rectOfCell(at), SELECTED, ratio);
  }
}
