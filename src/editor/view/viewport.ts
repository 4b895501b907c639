import { effect, signal } from "@preact/signals";
import { Box3, Color, Fog, Group, Scene, Vector3, WebGLRenderer } from "three";
import type { Problem } from "../../base/problem.ts";
import { type Box, boxOfCell, growBox, joinBoxes, type Vec3 } from "../../base/space.ts";
import { chunksIn, chunksOf } from "../../model/chunks.ts";
import type { Level } from "../../model/level.ts";
import { LevelObject } from "../../render/three/level-object.ts";
import { PATCH_SIZE } from "../../render/three/patch.ts";
import { spawnPoint } from "../../resolve/3d/spawn.ts";
import type { Editor } from "../model/editor.ts";
import { makeCharacter } from "../play/character.ts";
import type { Pointer, Preview } from "../tools/tool.ts";
import { OrbitCamera } from "./camera.ts";
import { colliderOverlay } from "./collider-overlay.ts";
import { Ghost } from "./ghost.ts";
import { GridPlane } from "./grid.ts";
import { Daylight } from "./lights.ts";
import { maskOverlay } from "./mask-overlay.ts";
import { Outline } from "./outline.ts";
import type { Overlay } from "./overlay.ts";
import { pointerAt } from "./pointer.ts";
import type { ScreenPoint, Stage } from "./stage.ts";
import { frameSeconds, publish } from "./stage.ts";

const SKY = new Color("#219fd6");
/** Meshing stops after this long, so that input is never kept waiting. */
const SLICE_MS = 8;
/** While a large level loads, it is redrawn only this often, unless something else changes. */
const LOADING_REDRAW_MS = 400;
/** In cells. A level opens wholly in view if it is no wider, and otherwise at its start. */
const OPENING_VIEW = 80;
/** In cells, around what is looked at. */
const OVERLAY_REACH = 28;

interface Counts {
  cells: number;
  triangles: number;
  drawCalls: number;
  /** Patches still to be meshed. */
  waiting: number;
}

/** While a 2D level is open, there is nothing to mesh. */
const solidLevel = ({ level, isFlat }: Editor): Level => (isFlat ? { ...level, layers: [], spawn: undefined } : level);

/** The 3D view. It draws only when something has changed. */
export class Viewport implements Stage {
  readonly canvas = document.createElement("canvas");
  readonly orbit = new OrbitCamera(() => this.redraw());
  readonly view: LevelObject;
  readonly ghost = new Ghost();
  /** Stands at the level's start, and walks in play. */
  readonly character = makeCharacter();
  readonly counts = signal<Counts>({ cells: 0, triangles: 0, drawCalls: 0, waiting: 1 });
  readonly problems = signal<Problem[]>([]);
  readonly beforeFrame = new Set<(seconds: number) => void>();
  private readonly editor: Editor;
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
  private readonly scene = new Scene();
  private readonly fog = new Fog(SKY);
  private readonly daylight = new Daylight();
  /** Holds what is measured in cells. */
  private readonly inCells = new Group();
  private readonly grid = new GridPlane(SKY);
  private readonly marked = new Outline(0xffd34d, 0.14);
  private readonly masks: Overlay;
  private readonly colliders: Overlay;
  private frameRequest: number | undefined;
  private lastFrame = 0;
  private loading = false;
  private reported = -1;

  constructor(editor: Editor) {
    this.editor = editor;
    this.view = new LevelObject(editor.project, solidLevel(editor));
    this.masks = maskOverlay(this.view);
    this.colliders = colliderOverlay(this.view);
    this.renderer.shadowMap.enabled = true;
    this.inCells.add(this.grid, this.ghost, this.marked, this.masks);
    Object.assign(this.scene, { background: SKY, fog: this.fog }).add(
      this.daylight,
      this.view,
      this.colliders,
      this.inCells,
      this.character,
    );
    new ResizeObserver(() => this.resize()).observe(this.canvas);

    let opened: string | undefined;
    effect(() => {
      this.showLevel();
      const now = `${editor.level.file} ${editor.project.cellSize}`;
      if (opened !== now) this.lookAtLevel(OPENING_VIEW);
      opened = now;
      this.levelChanged();
    });
    effect(() => {
      const pinning = editor.pinning.value;
      this.marked.show(
        editor.playing.value ? undefined : (editor.selection.value ?? (pinning && boxOfCell(pinning.at))),
      );
      for (const setting of [editor.gridHeight, editor.gridOnly, editor.showMasks, editor.showColliders]) setting.value;
      this.redraw();
    });
  }

  /** Remeshes at once what a small edit touched, and the rest bit by bit. */
  levelChanged(): void {
    this.masks.cover([]);
    this.colliders.cover([]);
    this.mesh();
    this.redraw();
  }

  redraw(): void {
    this.frameRequest ??= requestAnimationFrame((now) => this.draw(now));
  }

  pointerAt(at: ScreenPoint): Pointer | undefined {
    return pointerAt(this.editor, this, at);
  }

  show(preview: Preview): void {
    this.ghost.show(this.view, preview);
    this.redraw();
  }

  pan(right: number, ahead: number): void {
    this.orbit.pan(right, ahead);
  }

  zoom(factor: number, about?: ScreenPoint): void {
    this.orbit.zoom(factor, about && pointerAt(this.editor, this, about)?.point);
  }

  toMetres(cells: Vec3): Vector3 {
    return new Vector3(...cells).multiply(this.inCells.scale);
  }

  toCells(metres: Vector3): Vector3 {
    return metres.clone().divide(this.inCells.scale);
  }

  frame({ min, max }: Box): void {
    this.orbit.frame(new Box3(this.toMetres(min), this.toMetres(max)));
  }

  /** All of the level, or if it is wider than `limit` cells, that much around its start. */
  lookAtLevel(limit = Infinity): void {
    const { layers } = this.view.level;
    const patches = chunksOf(
      layers.filter(({ visible }) => visible),
      PATCH_SIZE,
    );
    const whole = patches.reduce<Box | undefined>(
      (box, { x, z, size }) =>
        joinBoxes(box, { min: [x * size, 0, z * size], max: [(x + 1) * size, 2, (z + 1) * size] }),
      undefined,
    );
    // An empty level is begun in the middle of a chunk, rather than where four meet.
    const middle = this.view.project.chunkSize / 2;
    if (!whole) this.frame({ min: [middle - 16, 0, middle - 16], max: [middle + 16, 0, middle + 16] });
    else if (Math.max(whole.max[0] - whole.min[0], whole.max[2] - whole.min[2]) > limit) {
      this.frame(growBox(boxOfCell(this.toCells(this.startPoint()).floor().toArray()), limit / 5));
    } else if (limit === Infinity && this.counts.peek().waiting > 0) this.frame(whole);
    else {
      this.view.update();
      const { bounds } = this.view.measure();
      if (!bounds.isEmpty()) this.orbit.frame(bounds);
    }
  }

  /** Where the player starts, in metres. */
  startPoint(): Vector3 {
    const { level, project, mesher } = this.view;
    return new Vector3(
      ...spawnPoint(
        level,
        level.layers.filter(({ visible }) => visible),
        mesher.autotiler.families,
        project.cellSize,
      ),
    );
  }

  private showLevel(): void {
    const { editor, view } = this;
    const preview = editor.heightmap.value;
    preview?.link.value;
    const level: Level = preview
      ? { ...editor.level, layers: [...editor.level.layers, preview.layer] }
      : solidLevel(editor);
    Object.assign(view, { project: editor.project, level, ceiling: editor.playing.value ? Infinity : editor.ceiling });
    this.inCells.scale.set(...editor.project.cellSize);
    this.orbit.unit = Math.min(this.inCells.scale.x, this.inCells.scale.z);
    this.character.scale.setScalar(this.orbit.unit);
    if (editor.playing.value) return;
    this.character.visible = level.spawn !== undefined && level.spawn[1] <= view.ceiling;
    this.character.rotation.y = Math.PI;
    if (level.spawn) this.character.position.copy(this.startPoint());
  }

  private mesh(): void {
    const done = this.view.update({ milliseconds: SLICE_MS, near: this.orbit.target });
    if (done || performance.now() - this.lastFrame > LOADING_REDRAW_MS) this.redraw();
    if (done || this.loading) return;
    this.loading = true;
    setTimeout(() => {
      this.loading = false;
      this.mesh();
    });
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientHeight === 0) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.orbit.camera.aspect = clientWidth / clientHeight;
    this.orbit.moved();
    this.renderer.render(this.scene, this.orbit.camera);
  }

  private draw(now: number): void {
    const { editor, orbit } = this;
    this.frameRequest = undefined;
    if (editor.isFlat) return;
    const seconds = frameSeconds(now - this.lastFrame, editor.playing.value);
    this.lastFrame = now;
    for (const step of this.beforeFrame) step(seconds);

    const middle = this.toCells(orbit.target);
    const near = chunksIn(growBox(boxOfCell(middle.toArray()), OVERLAY_REACH), PATCH_SIZE);
    this.masks.cover(editor.showMasks.value ? near : []);
    this.colliders.cover(editor.showColliders.value ? near : []);
    this.grid.visible = !editor.playing.value;
    this.grid.place(middle, editor.gridHeight.value, (orbit.distance * 1.6) / orbit.unit + 8);
    this.daylight.shadeAround(orbit.target, orbit.distance * 0.7 + 6 * orbit.unit);
    Object.assign(this.fog, { near: orbit.range * 0.65, far: orbit.range });
    this.renderer.render(this.scene, orbit.camera);
    this.report();
  }

  /** Going over every patch of a large level is too slow to do on each frame. */
  private report(): void {
    if (this.reported === this.view.revision) return;
    this.reported = this.view.revision;
    const { triangles, drawCalls, waiting } = this.view.measure();
    const counts = { cells: this.view.shown.reduce((sum, { count }) => sum + count, 0), triangles, drawCalls, waiting };
    const problems = this.view.problems();
    publish(this.counts, counts);
    publish(this.problems, problems);
  }
}
