import { computed, effect, signal } from "@preact/signals";
import type { Problem } from "../../base/problem.ts";
import { type Box, boxOfCell, cellKey, cellOfKey, growBox, to2D, to3D, type Vec2 } from "../../base/space.ts";
import { blankCanvas } from "../ui/canvas.ts";
import type { Editor } from "../core/editor.ts";
import { LevelParts } from "../core/2d/level-parts.ts";
import { TerrainCache, TILE_REACH } from "../core/2d/terrain-cache.ts";
import type { CellChange } from "../core/stroke.ts";
import { boundsOfChanges } from "../core/stroke.ts";
import { Survey } from "../terrain/walk-checker.ts";
import type { Pointer, ToolPreview } from "../core/tools/tool.ts";
import type { ScreenPoint, EditorView } from "../workspace/view.ts";
import { frameSeconds, publish } from "../workspace/view.ts";
import { type Area, Camera2D, pixelOf } from "./camera.ts";
import { drawHiddenCharacterArrow, type Character2D } from "./drawing/character.ts";
import { drawBox, drawGhost, drawGrid, drawSpawn, SELECTED } from "./drawing/guides.ts";
import { type Extras, LevelPainter, type CellCanvas } from "./drawing/level-painter.ts";
import { PatchCache } from "./drawing/patch-cache.ts";
import { previewScene, keysAround, type Scene } from "./drawing/scene.ts";

const BACKDROP = { icons: "#262c3b", art: "#5f9fd0" };
/** Beyond so many cells, or so many within its bounds, a ghost of terrain is only its outline. */
const [MAX_GHOST_TILES, MAX_GHOST_AREA] = [1500, 20_000];
const EMPTY_VIEW: Box = { min: [0, 0, 0], max: [28, 1, 16] };

const isSame = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((each, index) => each === b[index]);

/** The view of a 2D level. It draws only when something has changed. */
export class View2D implements EditorView {
  private readonly context = blankCanvas([1, 1], false);
  readonly canvas = this.context.canvas;
  readonly camera = new Camera2D();
  readonly parts = new LevelParts();
  readonly counts = signal({ cells: 0, parts: 0 });
  readonly survey: Survey;
  readonly problems = computed((): Problem[] => [...this.strays.value, ...this.survey.findings.value.problems]);
  /** While the level is played. */
  figure: Character2D | undefined;
  readonly figureLevel = signal(0);
  readonly beforeFrame = new Set<(seconds: number) => void>();
  private readonly editor: Editor;
  private readonly strays = signal<Problem[]>([]);
  private readonly patches = new PatchCache();
  private tiling: { terrain: TerrainCache; madeFor: readonly unknown[] } | undefined;
  private unreached: ReadonlySet<number> = new Set();
  private painting: { painter: LevelPainter; madeFor: readonly unknown[] } | undefined;
  private preview: ToolPreview = {};
  /** The file of the level that has been framed. */
  private opened: string | undefined;
  private frameRequest: number | undefined;
  private lastFrame = 0;

  constructor(editor: Editor) {
    this.editor = editor;
    this.survey = new Survey(editor);
    new ResizeObserver(() => this.draw(performance.now())).observe(this.canvas);
    effect(() => this.levelChanged());
    effect(() => {
      for (const setting of [editor.selection, editor.selection.inspected, editor.showOutlines, editor.showGrid]) setting.value;
      [this.extras, editor.showMasks.value && editor.layer];
      this.redraw();
    });
    this.survey.findings.subscribe(({ unreached }) => {
      const before = this.unreached;
      this.unreached = unreached;
      this.patches.outdate(
        [...before].filter((key) => !unreached.has(key)),
        0,
      );
      this.patches.outdate(
        [...unreached].filter((key) => !before.has(key)),
        0,
      );
      this.redraw();
    });
    // Lengths that were drawn before the font came are drawn again.
    document.fonts.addEventListener("loadingdone", () => {
      this.painting = undefined;
      this.redraw();
    });
  }

  /** Its terrain is tiled anew whenever anything but cells has changed that, the heights that have decks included. */
  get scene(): Scene {
    const { editor } = this;
    const { layers } = this.parts;
    const madeFor = [
      editor.tiles.terrains,
      editor.tiles.rules,
      editor.tiles.tileSize,
      editor.sheets.revision,
      editor.level.seed,
      editor.level.view,
      ...[...layers].flatMap(([{ height }, live]) => [live, height, live.terrain.count > 0, live.decks.count > 0]),
    ];
    if (!this.tiling || !isSame(madeFor, this.tiling.madeFor))
      this.tiling = { terrain: new TerrainCache(editor, [...layers.keys()]), madeFor };
    return { layers, terrain: this.tiling.terrain };
  }

  levelChanged(): void {
    const { editor, parts } = this;
    const touched = parts.follow(editor.isFlat ? editor.document.shownLayers : [], editor.tiles.rules, editor.tiles.terrains);
    this.tiling?.terrain.outdate(touched);
    this.patches.outdate(touched, Math.max(this.painting?.painter.reach ?? 0, TILE_REACH + 1));
    const [{ counts }, problems] = [parts, parts.problems(editor.project, editor.level)];
    publish(this.counts, counts);
    publish(this.strays, problems);
    this.redraw();
  }

  redraw(): void {
    this.frameRequest ??= requestAnimationFrame((now) => {
      this.frameRequest = undefined;
      this.draw(now);
    });
  }

  /** What is hit is the cell that is seen there: the one on the last layer that has any. */
  pointerAt(at: ScreenPoint): Pointer {
    const point = to3D(this.camera.toCells(this.pixelAt(at)));
    const place = to3D([Math.floor(point[0]), Math.floor(point[2])]);
    const layer = this.editor.document.shownLayers.findLast((each) => each.get(place));
    return {
      hit: layer && { layer, cell: place, normal: [0, 0, 0], point },
      place,
      follow: (_, later) => later.place,
      atHeight: () => point,
    };
  }

  show({ changes = [], layers, outline }: Preview, pointer?: Pointer): void {
    const plain = changes.length === 0 && pointer ? boxOfCell(pointer.place) : undefined;
    const isOutlined = changes.length === 1 || changes.length > MAX_GHOST_TILES;
    this.preview = { changes, layers, outline: outline ?? plain ?? (isOutlined ? boundsOfChanges(changes) : undefined) };
    this.redraw();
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
    this.camera.frame(box);
    this.redraw();
  }

  lookAtLevel(): void {
    this.frame(this.parts.bounds() ?? EMPTY_VIEW);
  }

  /** Outlines and masks would only be in the way of playing. */
  private get extras(): Extras {
    const { showOutlines, showDecks, showColliders, showMasks, showUnreached, playing } = this.editor;
    return {
      outlines: showOutlines.value && !playing.value,
      decks: showDecks.value,
      collision: showColliders.value,
      masks: showMasks.value && !playing.value,
      unreached: showUnreached.value ? this.unreached : undefined,
    };
  }

  private get backdrop(): string {
    return this.editor.finalArt.value && !this.editor.tiles.isWalkable ? BACKDROP.art : BACKDROP.icons;
  }

  private open(): void {
    const { spawn, file } = this.editor.level;
    const bounds = this.parts.bounds() ?? EMPTY_VIEW;
    this.camera.open(bounds, to2D(spawn ?? bounds.min));
    this.patches.clear();
    this.opened = file;
  }

  private pixelAt({ clientX, clientY }: ScreenPoint): Vec2 {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(clientX - left) * this.camera.ratio, (clientY - top) * this.camera.ratio];
  }

  private fitCanvas(): void {
    const { canvas, camera, editor } = this;
    const { width, height } = canvas.getBoundingClientRect();
    const size: Vec2 = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (!isSame(size, camera.size)) [canvas.width, canvas.height] = size;
    Object.assign(camera, { size, ratio: devicePixelRatio, aspect: editor.tiles.tileSize[1] / editor.tiles.tileSize[0] });
  }

  /** A new one, with every patch outdated, whenever anything but cells has changed the picture. */
  private painterFor(cell: Vec2, { terrain }: Scene, { unreached, ...extras }: Extras): LevelPainter {
    const { editor, camera } = this;
    const finalArt = editor.finalArt.value;
    const madeFor = [
      editor.project.parts,
      terrain,
      finalArt,
      ...Object.values(extras),
      unreached === undefined,
      extras.masks && editor.layer,
      camera.ratio,
      ...cell,
    ];
    if (!this.painting || !isSame(madeFor, this.painting.madeFor)) {
      this.painting = { painter: new LevelPainter(editor, cell, camera.ratio, finalArt), madeFor };
      this.patches.outdateAll();
    }
    return this.painting.painter;
  }

  private draw(now: number): void {
    const { editor, camera, context, canvas } = this;
    if (!editor.isFlat || canvas.clientHeight === 0) return;
    this.fitCanvas();
    if (this.opened !== editor.level.file) this.open();
    const seconds = frameSeconds(now - this.lastFrame, this.figure !== undefined);
    this.lastFrame = now;
    for (const step of this.beforeFrame) step(seconds);

    const surface: CellCanvas = { ...camera.layout, context };
    const { scene, extras, figure } = this;
    const painter = this.painterFor(surface.cell, scene, extras);
    // Terrain would hide a grid that lay under it.
    const grid = editor.showGrid.value && !figure && (editor.tiles.isWalkable ? "over" : "under");
    Object.assign(context, { fillStyle: this.backdrop }).fillRect(0, 0, canvas.width, canvas.height);
    if (grid === "under") drawGrid(surface, camera.inView, camera.ratio);
    const paint = (on: CellCanvas, area: Area): void => painter.paint(on, area, scene, extras);
    if (!this.patches.draw(surface, camera.inView, { layers: [...scene.layers.keys()], reach: painter.reach, paint }))
      this.redraw();
    if (figure) this.drawCharacter(surface, painter, figure);
    else this.drawTerrainGhost(surface, painter, this.preview.changes ?? []);
    if (grid === "over") drawGrid(surface, camera.inView, camera.ratio);
    if (!figure) this.drawMarks(surface, painter);
  }

  /** Paints some cells afresh over the patches. */
  private repaint(surface: CellCanvas, keys: Iterable<number>, paint: () => void): void {
    const { context, cell } = surface;
    const shape = new Path2D();
    for (const key of keys) shape.rect(...pixelOf(surface, cellOfKey(key)), ...cell);
    context.save();
    context.clip(shape);
    Object.assign(context, { fillStyle: this.backdrop }).fill(shape);
    paint();
    context.restore();
  }

  private drawCharacter(surface: CellCanvas, painter: LevelPainter, figure: Character2D): void {
    const { scene, extras } = this;
    const [x, y] = figure.position.map(Math.floor);
    this.repaint(surface, keysAround([[x, 0, y]], 1), () =>
      painter.paint(surface, [x - 1, y - 1, x + 2, y + 2], scene, { ...extras, figure }),
    );
    if ((scene.terrain.land?.topDeck(x, y) ?? 0) > figure.level) drawHiddenCharacterArrow(surface, figure);
  }

  /** The very tiles that would land, and their neighbours as those would be then. */
  private drawTerrainGhost(surface: CellCanvas, painter: LevelPainter, all: readonly CellChange[]): void {
    const changes = all.filter(({ cell }) => cell && painter.isTiled(cell));
    const bounds = changes.length <= MAX_GHOST_TILES && boundsOfChanges(changes);
    if (!bounds) return;
    const [{ min, max }, seen] = [growBox(bounds, 1), this.camera.inView];
    const area: Area = [
      Math.max(min[0], seen[0]),
      Math.max(min[2], seen[1]),
      Math.min(max[0], seen[2]),
      Math.min(max[2], seen[3]),
    ];
    const [across, down] = [area[2] - area[0], area[3] - area[1]];
    const cells = changes.map(({ at }) => at);
    if (across > 0 && down > 0 && across * down <= MAX_GHOST_AREA) {
      const scene = previewScene(this.editor, this.scene, changes, this.preview.layers);
      this.repaint(surface, keysAround(cells, 1), () => painter.paint(surface, area, scene, this.extras));
    }
    if (cells.length === 1) return;
    surface.context.fillStyle = "#ffffff1f";
    for (const at of cells) surface.context.fillRect(...pixelOf(surface, to2D(at)), ...surface.cell);
  }

  private drawMarks(surface: CellCanvas, painter: LevelPainter): void {
    const { level, rules, selection, pinning } = this.editor;
    const { ratio } = this.camera;
    const { changes = [], outline } = this.preview;
    if (level.spawn) drawSpawn(surface, to2D(level.spawn), ratio);
    if (selection.value) drawBox(surface, selection.value, SELECTED, ratio);
    if (outline) drawBox(surface, outline, "#ffffff", ratio);
    drawGhost(surface, painter, changes, rules);
    if (!pinning.value) return;
    const { layer, at } = pinning.value;
    const part = this.parts.layers.get(layer)?.grown.get(cellKey(...to2D(at)))?.of;
    if (part) painter.highlight(surface, part, SELECTED);
    else drawBox(surface, boxOfCell(at), SELECTED, ratio);
  }
}
