import { effect, signal } from "@preact/signals";
import { type Box, to3D, type Vec2, type Vec3 } from "../../base/space.ts";
import type { Level2D } from "../../model/level.ts";
import { gridSpaceOf } from "../../model/project.ts";
import { type CellRect, commonRect, moveRect, rectOfBox, rectsOverlap, wholeRect } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import type { Pointer } from "../core/level-editing.ts";
import type { ToolPreview } from "../core/tools/tool.ts";
import { isPlaying } from "../play/playing.ts";
import { blankCanvas } from "../ui/canvas.ts";
import { showsColliders, showsMasks } from "../workspace/overlays.ts";
import { type EditorView, frameSeconds, type ScreenPoint } from "../workspace/view.ts";
import type { Art2D } from "./art.ts";
import { Camera2D } from "./camera.ts";
import { Display2D } from "./display.ts";
import { type CellCanvas, repaint } from "./drawing/cell-canvas.ts";
import type { FrameToDraw } from "./drawing/ghost.ts";
import type { PaintOptions } from "./drawing/level-painter.ts";
import { backdropOf } from "./drawing/overlays/backdrop.ts";
import { drawGrid } from "./drawing/overlays/guides.ts";
import type { LeftOut, Scene2D } from "./drawing/scene.ts";
import { AnimationClock } from "./drawing/tiles/animation-clock.ts";
import { EntityOverlay } from "./entities/entity-overlay.ts";
import { decodedImages } from "./entities/scene-sprites.ts";
import { LevelPicture } from "./level-picture.ts";
import { LiveLevel2D } from "./live-level.ts";
import { Neighbours2D } from "./neighbours.ts";
import { ShownGrids } from "./pointer.ts";
import { ToolOverlay } from "./tool-overlay.ts";

/** What an empty level opens on. */
const EMPTY_VIEW: CellRect = [0, 0, 28, 16];
const EMPTY_SLANTED_VIEW: CellRect = [0, 0, 14, 14];

export interface ShownCharacter {
  /** Where its feet are, in cells. */
  position: Vec2;
  /** Draws it, and all else that moves in play. */
  draw(frame: FrameToDraw): void;
}

/** A level is framed again when its grid takes another shape, since all its cells then lie elsewhere. */
const openingOf = ({ file, grid }: Level2D): string => String([file, grid?.shape, grid?.stagger]);

/** The view of a 2D level. It draws only when something has changed. */
export class View2D implements EditorView {
  private readonly context = blankCanvas([1, 1], false);
  readonly canvas = this.context.canvas;
  readonly camera = new Camera2D();
  readonly art: Art2D;
  readonly display: Display2D;
  readonly live: LiveLevel2D;
  readonly grids: ShownGrids;
  readonly beforeFrame = new Set<(seconds: number) => void>();
  /** What is not drawn with the level while it is played, since it moves or is gone. Replace it to change it. */
  leftOut: LeftOut | undefined;
  /** The character, while the level is being played. */
  character: ShownCharacter | undefined;
  /** The deck number that the character is on, for the status bar. */
  readonly characterDeck = signal(0);

  private readonly editor: Editor;
  private readonly picture: LevelPicture;
  private readonly neighbours: Neighbours2D;
  private readonly entities: EntityOverlay;
  private readonly tool: ToolOverlay;
  private readonly clock = new AnimationClock();
  /** The level that the camera was last pointed at, as `openingOf` gives it. */
  private opened: string | undefined;
  private frameRequest: number | undefined;
  private lastFrame = 0;

  constructor(editor: Editor, art: Art2D) {
    this.editor = editor;
    this.art = art;
    this.display = new Display2D(editor.tiles);
    this.live = new LiveLevel2D(editor, art);
    this.picture = new LevelPicture(editor, art, this.camera);
    this.neighbours = new Neighbours2D(editor, art, this.camera);
    this.grids = new ShownGrids(editor, this.camera);
    this.tool = new ToolOverlay(editor, this.grids, this.camera);
    this.entities = new EntityOverlay(editor, this);
    new ResizeObserver(() => this.draw(performance.now())).observe(this.canvas);
    effect(() => this.levelChanged());
    effect(() => {
      const { selection, entities } = editor;
      [selection.box.value, selection.inspected.value, this.display.grid.value, this.paintOptions];
      [entities.selected.value, entities.gizmo.value, entities.pending.value, decodedImages.value];
      [this.grids.strokeLayer, this.display.animation.value];
      this.camera.showsParallax = this.display.parallax.value || isPlaying.value;
      this.redraw();
    });
    this.live.walkChecker.listeners.add((keys) => {
      const ground = [...this.live.parts.layers].find(([, { terrain }]) => terrain.count > 0);
      if (ground) this.picture.cellsChanged([[ground[0], keys]]);
      this.redraw();
    });
    // Text that was drawn before the font came is drawn again.
    document.fonts.addEventListener("loadingdone", () => {
      this.picture.outdate();
      this.entities.marks.outdate();
      this.redraw();
    });
  }

  levelChanged(): void {
    this.picture.cellsChanged(this.live.update());
    this.redraw();
  }

  redraw(): void {
    this.frameRequest ??= requestAnimationFrame((now) => {
      this.frameRequest = undefined;
      this.draw(now);
    });
  }

  pointerAt(at: ScreenPoint): Pointer {
    const { tool, entities } = this.editor;
    const aim = tool.value.worksOffGrid || entities.pending.value ? this.entities.aimAt(at) : undefined;
    return { ...this.grids.pointerAt(this.camera.toPlane(this.pixelAt(at))), aim };
  }

  show(preview: ToolPreview, pointer?: Pointer): void {
    this.tool.show(preview, pointer);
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
    const isSelection = box === this.editor.selection.box.value;
    this.camera.frame(this.grids.ofCells(isSelection ? this.grids.strokeLayer : undefined).rectOf(rectOfBox(box)));
    this.redraw();
  }

  lookAtLevel(): void {
    const level = this.editor.document.level2D;
    this.camera.frame((level && this.live.bounds()) ?? this.emptyView);
    this.redraw();
  }

  /** Takes a place in the window to the canvas. */
  pixelAt({ clientX, clientY }: ScreenPoint): Vec2 {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(clientX - left) * this.camera.ratio, (clientY - top) * this.camera.ratio];
  }

  /** Outlines and masks are left out during play, where they would only be in the way. */
  private get paintOptions(): Omit<PaintOptions, "time"> {
    const { display, editor } = this;
    return {
      outlines: display.outlines.value && !isPlaying.value,
      lighting: display.lighting.value,
      decks: editor.tiles.showsEntrances.value,
      collision: showsColliders.value,
      masksOf: showsMasks.value && !isPlaying.value ? editor.layer : undefined,
      unreachable: display.unreachable.value ? this.live.walkChecker.unreachable : undefined,
    };
  }

  private open(level: Level2D): void {
    const bounds = this.live.bounds() ?? this.emptyView;
    this.camera.open(bounds, level.spawn ? this.grids.ofCells().centreOf(level.spawn) : [bounds[0], bounds[1]]);
    // The player has come in through a door or across an edge.
    if (this.character) this.camera.zoomInToPlay();
    this.picture.clear();
    this.entities.marks.clear();
    this.opened = openingOf(level);
  }

  /** An empty level opens on a part of its grid whose cells have no negative coordinates. */
  private get emptyView(): CellRect {
    const grid = this.grids.ofCells();
    return grid.rectOf(grid.space.isSquare ? EMPTY_VIEW : EMPTY_SLANTED_VIEW);
  }

  private fitCanvas(level: Level2D): void {
    const { canvas, camera } = this;
    const { width, height } = canvas.getBoundingClientRect();
    const size: Vec2 = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (String(size) !== String(camera.size)) [canvas.width, canvas.height] = size;
    Object.assign(camera, { size, ratio: devicePixelRatio, space: gridSpaceOf(this.editor.project, level) });
  }

  private draw(now: number): void {
    const { editor, camera, context, canvas, display, picture, neighbours } = this;
    const level = editor.document.level2D;
    if (!level || canvas.clientHeight === 0) return;
    this.fitCanvas(level);
    if (this.opened !== openingOf(level)) this.open(level);
    const seconds = frameSeconds(now - this.lastFrame, this.character !== undefined);
    this.lastFrame = now;
    for (const step of this.beforeFrame) step(seconds);

    const { character } = this;
    const { isWalkable, tilesets } = editor.tiles;
    const { inView, ratio } = camera;
    const options = { ...this.paintOptions, time: this.clock.tick(now, display.animation.value || isPlaying.value) };
    const scene = picture.without(this.leftOut, this.live.sceneOf(level));
    const finalArt = display.finalArt.value;
    const backdrop = backdropOf(level, finalArt && !isWalkable, options.lighting ? scene.ambient : undefined);
    const frame = this.frameToDraw(scene, options, backdrop);
    const { target } = frame;
    // Terrain and tiles would hide a grid that lay under them.
    const grid = display.grid.value && !character && (isWalkable || tilesets.size > 0 ? "over" : "under");

    Object.assign(context, { fillStyle: backdrop }).fillRect(0, 0, canvas.width, canvas.height);
    if (grid === "under") drawGrid(frame.targetOf(this.grids.strokeLayer), inView, ratio);
    const areWhole = [
      neighbours.draw(target, scene.ambient, finalArt, options),
      picture.draw(target, inView, scene, options, finalArt),
    ];
    if (character) character.draw(frame);
    else this.tool.drawGhost(level, frame);
    if (grid === "over") drawGrid(frame.targetOf(this.grids.strokeLayer), inView, ratio);
    if (!character) {
      neighbours.drawNames(target);
      areWhole.push(this.entities.drawMarks(target));
      this.tool.drawGuides(level, frame);
      this.entities.drawSelection(target, frame.painter.figures, this.tool.entities);
    }
    if (!areWhole.every(Boolean)) this.redraw();
    else this.clock.wakeAt(Math.min(picture.due, neighbours.due), () => this.redraw());
  }

  private frameToDraw(scene: Scene2D, options: PaintOptions, backdrop: string): FrameToDraw {
    const { camera, picture } = this;
    const target: CellCanvas = { ...camera.layout, context: this.context };
    const painter = picture.painterFor(scene, target.cell, this.display.finalArt.value);
    return {
      target,
      painter,
      scene,
      time: options.time,
      targetOf: (layer) => ({ ...target, grid: this.grids.ofCells(layer) }),
      rectOf: (layer, cells) => moveRect(picture.rectOf(painter, scene, layer, cells), camera.shiftOf(layer)),
      repaint(rect, shown, character) {
        if (!rectsOverlap(rect, camera.inView)) return;
        const area = wholeRect(commonRect(rect, camera.inView));
        repaint(target, area, backdrop, () => picture.paint(target, area, shown, { ...options, character }, painter));
      },
    };
  }
}
