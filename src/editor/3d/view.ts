import { effect, signal } from "@preact/signals";
import { Box3, Fog, Group, Scene, Vector3, WebGLRenderer } from "three";
import type { Problem } from "../../base/problem.ts";
import { type Box, boxOfCell, growBox, joinBoxes, type Vec3 } from "../../base/space.ts";
import { chunksIn, chunksOf } from "../../model/chunks.ts";
import type { Level3D } from "../../model/level.ts";
import { environmentOf } from "../../model/settings/environment.ts";
import { LevelObject } from "../../render/three/level-object.ts";
import { Daylight } from "../../render/three/lights.ts";
import { PATCH_SIZE } from "../../render/three/patch.ts";
import { shaderClock } from "../../render/three/shaders/clock.ts";
import { useMatteFill } from "../../render/three/shaders/matte-fill.ts";
import { PLAYER_HEIGHT_IN_CELLS, playerHeightOf } from "../../resolve/3d/player-size.ts";
import { spawnPoint, standingPointNear } from "../../resolve/3d/spawn.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import type { Pointer } from "../core/level-editing.ts";
import type { ToolPreview } from "../core/tools/tool.ts";
import { heightmapPreview } from "../heightmaps/heightmap-preview.ts";
import { NavigationChecker } from "../navigation/navigation-checker.ts";
import { NavmeshOverlay } from "../navigation/navmesh-overlay.ts";
import { isPlaying } from "../play/playing.ts";
import { showsColliders, showsMasks } from "../workspace/overlays.ts";
import type { EditorView, ScreenPoint } from "../workspace/view.ts";
import { frameSeconds, publish } from "../workspace/view.ts";
import { OrbitCamera } from "./camera.ts";
import { BoxOutline } from "./drawing/box-outline.ts";
import { makeCharacter } from "./drawing/character.ts";
import type { ChunkOverlay } from "./drawing/chunk-overlay.ts";
import { colliderOverlay } from "./drawing/collider-overlay.ts";
import { Ghost } from "./drawing/ghost.ts";
import { GridPlane } from "./drawing/grid.ts";
import { useGodotsFog } from "./drawing/haze.ts";
import { maskOverlay } from "./drawing/mask-overlay.ts";
import { Neighbours3D } from "./drawing/neighbours.ts";
import { SEA_LEVEL, Sea } from "./drawing/sea.ts";
import { Surroundings } from "./drawing/surroundings.ts";
import { EntityDrawing } from "./entities/entity-drawing.ts";
import { decodedPictures } from "./entities/pictures.ts";
import { Screen3D } from "./entities/screen.ts";
import { drawsPlainly, rememberPlainDrawing } from "./plain-drawing.ts";
import { aimAt, NO_CELL, pointerAt } from "./pointer.ts";

/** Meshing stops after this long, so that input is never kept waiting. */
const SLICE_MS = 8;
/** While a large level loads, it is redrawn only this often, unless something else changes. */
const LOADING_REDRAW_MS = 400;
/** A level opens wholly in view if it is no wider than this many cells. A wider one opens at its start. */
const OPENING_VIEW = 80;
/** Overlays are drawn within this many cells of the middle of the view. */
const OVERLAY_REACH = 28;

interface Counts {
  cells: number;
  triangles: number;
  drawCalls: number;
  /** PatchCache still to be meshed. */
  waiting: number;
}

/** The level to show. While a 2D level is open, that is an empty one. */
function levelToShow({ level, level3D }: ProjectDocument): Level3D {
  return level3D ?? { kind: "3d", name: level.name, file: level.file, seed: 0, layers: [] };
}

/** The 3D view. It draws only when something has changed. */
export class View3D implements EditorView {
  readonly canvas = document.createElement("canvas");
  readonly orbit = new OrbitCamera(() => this.redraw());
  readonly levelObject: LevelObject;
  readonly entities: EntityDrawing;
  readonly navigation: NavigationChecker;
  readonly ghost = new Ghost();
  /** The character stands at the level's start, and walks during play. */
  readonly character = makeCharacter();
  readonly counts = signal<Counts>({ cells: 0, triangles: 0, drawCalls: 0, waiting: 1 });
  readonly problems = signal<Problem[]>([]);
  /** Whether water, wind and clouds move outside play too. The view then draws all the time, unless its tab is hidden. */
  readonly animation = signal(false);
  readonly beforeFrame = new Set<(seconds: number) => void>();
  private readonly editor: Editor;
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true, stencil: true });
  private readonly scene = new Scene();
  private readonly fog = new Fog(0);
  private readonly surroundings = new Surroundings();
  private readonly sea: Sea;
  private readonly neighbours = new Neighbours3D();
  private readonly daylight = new Daylight();
  /** Holds what is measured in cells. */
  private readonly inCells = new Group();
  private readonly grid = new GridPlane();
  private readonly marked = new BoxOutline(0xffd34d, 0.14);
  private readonly masks: ChunkOverlay;
  private readonly colliders: ChunkOverlay;
  private frameRequest: number | undefined;
  private lastFrame = 0;
  private shaderSeconds = 0;
  private loading = false;
  private reported = "";
  /** The box around the level's meshes, and the height of its start if it has one. Both are in metres. */
  private bounds = new Box3();
  private startHeight: number | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    this.levelObject = new LevelObject(editor.project, levelToShow(editor.document), () => editor.assets, {
      propsApart: true,
      viewer: "editor",
    });
    this.entities = new EntityDrawing(editor, this.levelObject, () => this.redraw());
    this.navigation = new NavigationChecker(editor);
    this.sea = new Sea(this.levelObject);
    this.masks = maskOverlay(this.levelObject);
    this.colliders = colliderOverlay(this.levelObject);
    this.renderer.shadowMap.enabled = true;
    rememberPlainDrawing();
    useGodotsFog();
    useMatteFill();
    shaderClock.seconds = () => this.shaderSeconds;
    this.inCells.add(this.grid, this.ghost, this.marked, this.masks);
    Object.assign(this.scene, { background: this.surroundings.ground, fog: this.fog }).add(
      this.surroundings,
      this.sea,
      this.neighbours,
      this.daylight,
      this.levelObject,
      this.entities,
      this.colliders,
      new NavmeshOverlay(editor, this.navigation, () => this.redraw()),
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
      const inspected = editor.selection.inspected.value;
      this.marked.show(
        isPlaying.value ? undefined : (editor.selection.box.value ?? (inspected && boxOfCell(inspected.at))),
      );
      const { floors, entities, tool } = editor;
      const settings = [floors.gridHeight, floors.gridOnly, showsMasks, showsColliders, tool, decodedPictures];
      for (const setting of [...settings, this.animation, entities.selected, entities.gizmo, entities.pending])
        setting.value;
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
    const { floors, tool } = this.editor;
    const pointer = pointerAt(floors, this, at);
    return tool.value.worksOffGrid ? { ...(pointer ?? NO_CELL), aim: aimAt(floors, this, at) } : pointer;
  }

  show(preview: ToolPreview): void {
    this.ghost.show(this.levelObject, preview);
    this.entities.show(preview.entities);
    this.redraw();
  }

  directionOf(right: number, ahead: number): Vec3 {
    const { x, z } = this.orbit.onGround(right, ahead);
    return Math.abs(x) > Math.abs(z) ? [Math.sign(x), 0, 0] : [0, 0, Math.sign(z)];
  }

  pan(right: number, ahead: number): void {
    this.orbit.pan(right, ahead);
  }

  zoom(factor: number, about?: ScreenPoint): void {
    this.orbit.zoom(factor, about && pointerAt(this.editor.floors, this, about)?.point);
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

  /** Frames all of the level. If it is wider than `limit` cells, only the part around its start is framed. */
  lookAtLevel(limit = Infinity): void {
    const { layers } = this.levelObject.level;
    const patches = chunksOf(
      layers.filter(({ visible }) => visible),
      PATCH_SIZE,
    );
    const entities = this.entities.measure();
    const ofEntities = { min: this.toCells(entities.min).toArray(), max: this.toCells(entities.max).toArray() };
    const whole = patches.reduce<Box | undefined>(
      (box, { x, z, size }) =>
        joinBoxes(box, { min: [x * size, 0, z * size], max: [(x + 1) * size, 2, (z + 1) * size] }),
      entities.isEmpty() ? undefined : ofEntities,
    );
    // An empty level is begun in the middle of a chunk, rather than where four meet.
    const middle = this.levelObject.project.chunkSize / 2;
    if (!whole) this.frame({ min: [middle - 16, 0, middle - 16], max: [middle + 16, 0, middle + 16] });
    else if (Math.max(whole.max[0] - whole.min[0], whole.max[2] - whole.min[2]) > limit) {
      this.frame(growBox(boxOfCell(this.toCells(this.startPoint()).floor().toArray()), limit / 5));
    } else if (limit === Infinity && this.counts.peek().waiting > 0) this.frame(whole);
    else {
      this.levelObject.update();
      const bounds = this.levelObject.measure().bounds.union(entities);
      if (!bounds.isEmpty()) this.orbit.frame(bounds);
    }
  }

  /** Where the player starts, in metres: at the level's start, or as near to a cell as there is room to stand. */
  startPoint(cell?: Vec3): Vector3 {
    const { level, project, compiler } = this.levelObject;
    const where = [level, level.layers.filter(({ visible }) => visible), compiler.families, project.cellSize] as const;
    return new Vector3(...(cell ? standingPointNear(...where, cell) : spawnPoint(...where)));
  }

  private showLevel(): void {
    const { editor, levelObject } = this;
    const preview = heightmapPreview.value;
    preview?.source.value;
    const open = levelToShow(editor.document);
    const level = preview ? { ...open, layers: preview.shownWith(open.layers) } : open;
    Object.assign(levelObject, {
      project: editor.project,
      level,
      ceiling: isPlaying.value ? Infinity : editor.floors.ceiling,
    });
    levelObject.drawPlainly(drawsPlainly.value);
    this.inCells.scale.set(...editor.project.cellSize);
    this.orbit.unit = Math.min(this.inCells.scale.x, this.inCells.scale.z);
    this.character.scale.setScalar(playerHeightOf(level, editor.project.cellSize) / PLAYER_HEIGHT_IN_CELLS);
    const environment = environmentOf("3d", level.environment);
    this.surroundings.show(environment);
    this.sea.visible = environment.sea;
    this.daylight.show(environment);
    this.grid.standOutFrom(this.surroundings.ground);
    this.fog.color.copy(this.surroundings.haze);
    this.neighbours.fadeTo(this.surroundings.ground);
    this.neighbours.follow(editor, levelObject.ceiling);
    if (isPlaying.value) return;
    this.character.visible = level.spawn !== undefined && level.spawn[1] <= levelObject.ceiling;
    this.character.rotation.y = Math.PI;
    if (level.spawn) this.character.position.copy(this.startPoint());
    this.startHeight = level.spawn && this.character.position.y;
  }

  private mesh(): void {
    const deadline = performance.now() + SLICE_MS;
    const done =
      this.levelObject.update({ milliseconds: SLICE_MS, near: this.orbit.target }) && this.neighbours.mesh(deadline);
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
    if (!editor.document.level3D) return;
    const seconds = frameSeconds(now - this.lastFrame, isPlaying.value);
    this.lastFrame = now;
    if (isPlaying.value || this.animation.value) this.shaderSeconds += seconds;
    if (this.animation.value) this.redraw();
    for (const step of this.beforeFrame) step(seconds);

    const middle = this.toCells(orbit.target);
    const near = chunksIn(growBox(boxOfCell(middle.toArray()), OVERLAY_REACH), PATCH_SIZE);
    this.masks.cover(showsMasks.value ? near : []);
    this.colliders.cover(showsColliders.value ? near : []);
    this.grid.visible = !isPlaying.value;
    this.grid.place(middle, editor.floors.gridHeight.value, (orbit.distance * 1.6) / orbit.unit + 8);
    this.daylight.shadeAround(orbit.target, orbit.distance * 0.7 + 6 * orbit.unit);
    this.entities.prepare(new Screen3D(orbit.camera, this.canvas), orbit.target);
    // Indoors there is no haze, and the fog only hides where the view ends.
    const { near: hazeBegin, far } = orbit.haze;
    Object.assign(this.fog, { near: this.surroundings.hasSky ? hazeBegin : far * 0.8, far });
    this.neighbours.names.visible = !isPlaying.value;
    this.report();
    const seaHeight = this.seaHeight();
    this.surroundings.placeFor(orbit.camera, seaHeight);
    this.sea.placeFor(orbit.camera, middle, seaHeight, this.grid.visible && editor.floors.gridHeight.value < 0);
    this.renderer.render(this.scene, orbit.camera);
  }

  /** As in Godot, a sea that would drown the player lies at the foot of the level instead. */
  private seaHeight(): number {
    const usual = SEA_LEVEL * this.inCells.scale.y;
    const isDry = this.bounds.isEmpty() || (this.startHeight ?? this.lowestRoom() ?? this.bounds.max.y) > usual;
    return isDry ? usual : this.bounds.min.y;
  }

  /** How many metres high the lowest floor of a room lies, which is where the player starts unless told otherwise. */
  private lowestRoom(): number | undefined {
    const { children, compiler } = this.levelObject;
    const rooms = compiler.families.flatMap(({ name, kit }) => (kit.rooms ? name : []));
    const meshes = rooms.length > 0 ? children.filter(({ name }) => rooms.includes(name)) : [];
    return meshes.length > 0 ? Math.min(...meshes.map((mesh) => new Box3().setFromObject(mesh).min.y)) : undefined;
  }

  /**
   * Updates the counts and the problems, but only after a change, since going over every patch on each frame is too
   * slow.
   */
  private report(): void {
    const { propTriangles } = this.entities;
    const revision = `${this.levelObject.revision} ${propTriangles}`;
    if (this.reported === revision) return;
    this.reported = revision;
    const { triangles, drawCalls, waiting, bounds } = this.levelObject.measure();
    this.bounds = bounds;
    const counts = {
      cells: this.levelObject.shown.reduce((sum, { count }) => sum + count, 0),
      triangles: triangles + propTriangles,
      drawCalls,
      waiting,
    };
    const problems = this.levelObject.problems();
    publish(this.counts, counts);
    publish(this.problems, problems);
  }
}
