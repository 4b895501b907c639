import { effect, signal } from "@preact/signals";
import type { Box, Vec2, Vec3 } from "../../base/space.ts";
import { boxOfCell, to2D, to3D } from "../../base/space.ts";
import type { Level2D } from "../../model/level.ts";
import { environmentOf } from "../../model/settings/environment.ts";
import type { CellRect } from "../core/2d/rect.ts";
import { rectOfBox, rectOfCell } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import type { LayerChange, Pointer } from "../core/level-editing.ts";
import { boundsOfChanges } from "../core/level-editing.ts";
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
import { litColour } from "./drawing/lighting.ts";
import type { Scene2D } from "./drawing/scene.ts";
import { previewScene } from "./drawing/scene.ts";
import { EntityOverlay } from "./entities/entity-overlay.ts";
import { decodedImages } from "./entities/scene-sprites.ts";
import { LevelPicture } from "./level-picture.ts";
import { LiveLevel2D } from "./live-level.ts";
import { Neighbours2D } from "./neighbours.ts";

const BACKDROP = { icons: "#262c3b", sky: "#5f9fd0", indoors: "#0d0f14" };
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
  private readonly picture: LevelPicture;
  private readonly neighbours: Neighbours2D;
  private readonly entities: EntityOverlay;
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
    this.picture = new LevelPicture(editor, art, this.camera);
    this.neighbours = new Neighbours2D(editor, art, this.camera);
    this.entities = new EntityOverlay(editor, this);
    new ResizeObserver(() => this.draw(performance.now())).observe(this.canvas);
    effect(() => this.levelChanged());
    effect(() => {
      [editor.selection.box.value, editor.selection.inspected.value, this.display.grid.value, this.paintOptions];
      [editor.entities.selected.value, editor.entities.gizmo.value, editor.entities.pending.value, decodedImages.value];
      this.redraw();
    });
    this.live.walkChecker.result.subscribe(({ unreachable }) => {
      const before = this.unreachable;
      this.unreachable = unreachable;
      this.picture.patches.outdate(
        [...before, ...unreachable].filter((key) => before.has(key) !== unreachable.has(key)),
        0,
      );
      this.redraw();
    });
    // Text that was drawn before the font came is drawn again.
    document.fonts.addEventListener("loadingdone", () => {
      this.picture.outdate();
      this.entities.outdate();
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

  /** The cell that is hit is the one that is seen, which is on the last layer that has a cell there. */
  pointerAt(at: ScreenPoint): Pointer {
    const [x, y] = this.camera.toCells(this.pixelAt(at));
    const place = to3D([Math.floor(x), Math.floor(y)]);
    const { document, tool, entities } = this.editor;
    const layer = document.shownLayers.findLast((each) => each.get(place));
    return {
      hit: layer && { layer, cell: place, normal: [0, 0, 0] },
      place,
      follow: (_, later) => later.place,
      atHeight: () => to3D([x, y]),
      aim: tool.value.worksOffGrid || entities.pending.value ? this.entities.aimAt(at) : undefined,
    };
  }

  show({ changes = [], layers, outline, entities }: ToolPreview, pointer?: Pointer): void {
    const plain = changes.length === 0 && !entities && pointer ? boxOfCell(pointer.place) : undefined;
    const isOutlined = changes.length === 1 || changes.length > MAX_GHOST_TILES;
    this.preview = {
      changes,
      layers,
      entities,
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
    this.camera.frame(this.live.bounds() ?? EMPTY_VIEW);
    this.redraw();
  }

  /** Takes a place in the window to the canvas. */
  pixelAt({ clientX, clientY }: ScreenPoint): Vec2 {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(clientX - left) * this.camera.ratio, (clientY - top) * this.camera.ratio];
  }

  /** Outlines and masks are left out during play, where they would only be in the way. */
  private get paintOptions(): PaintOptions {
    const { display, editor } = this;
    return {
      outlines: display.outlines.value && !isPlaying.value,
      lighting: display.lighting.value,
      decks: editor.tiles.showsEntrances.value,
      collision: showsColliders.value,
      masksOf: showsMasks.value && !isPlaying.value ? editor.layer : undefined,
      unreachable: display.unreachable.value ? this.unreachable : undefined,
    };
  }

  private open({ spawn, file }: Level2D): void {
    const bounds = this.live.bounds() ?? EMPTY_VIEW;
    this.camera.open(bounds, spawn ?? [bounds[0], bounds[1]]);
    this.picture.patches.clear();
    this.entities.clear();
    this.opened = file;
  }

  private fitCanvas(): void {
    const { canvas, camera } = this;
    const { tileSize } = this.editor.tiles;
    const { width, height } = canvas.getBoundingClientRect();
    const size: Vec2 = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (String(size) !== String(camera.size)) [canvas.width, canvas.height] = size;
    Object.assign(camera, { size, ratio: devicePixelRatio, aspect: tileSize[1] / tileSize[0] });
  }

  /** Final art that is seen from the side stands before the sky, or indoors before the dark. */
  private backdropOf({ environment }: Level2D, { ambient }: Scene2D): string {
    const { finalArt, lighting } = this.display;
    if (!finalArt.value || this.editor.tiles.isWalkable) return BACKDROP.icons;
    if (!environmentOf("2d", environment).sky) return BACKDROP.indoors;
    return lighting.value ? litColour(BACKDROP.sky, ambient) : BACKDROP.sky;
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
    const finalArt = this.display.finalArt.value;
    const painter = this.picture.painterFor(scene, options, finalArt);
    const backdrop = this.backdropOf(level, scene);
    const frame: FrameToDraw = { target, inView, painter, scene, options, backdrop };
    // Terrain would hide a grid that lay under it.
    const grid = this.display.grid.value && !character && (isWalkable ? "over" : "under");

    Object.assign(context, { fillStyle: backdrop }).fillRect(0, 0, canvas.width, canvas.height);
    if (grid === "under") drawGrid(target, inView, camera.ratio);
    const areWhole = [
      this.neighbours.draw(target, scene.ambient, finalArt, options.lighting),
      this.picture.draw(target, inView, scene, options, finalArt),
    ];
    if (character) drawWithCharacter(frame, character);
    else drawTerrainGhost(frame, this.preview.changes ?? [], (changes) => this.sceneAfter(level, scene, changes));
    if (grid === "over") drawGrid(target, inView, camera.ratio);
    if (!character) {
      this.neighbours.drawNames(target);
      areWhole.push(this.entities.drawMarks(target));
      this.drawGuides(level, frame);
    }
    if (!areWhole.every(Boolean)) this.redraw();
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
    if (selection.inspected.value) drawRect(target, rectOfCell(to2D(selection.inspected.value.at)), SELECTED, ratio);
    this.entities.drawSelection(target, this.preview.entities);
  }
}
