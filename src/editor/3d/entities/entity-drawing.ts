import { Box3, Group, Matrix4, Ray, Vector3 } from "three";
import type { Vec2 } from "../../../base/space.ts";
import type { LevelObject } from "../../../render/three/level-object.ts";
import type { Editor } from "../../core/editor.ts";
import type { EntityPreview } from "../../core/entities/aim.ts";
import { handlesOf } from "../../core/entities/handles.ts";
import { isPlaying } from "../../play/playing.ts";
import type { Buckets } from "./buckets.ts";
import { ghostOfLook, HOVERED, helperMarks, linkMarks, outlineMarks, rangeMarks, SELECTED } from "./entity-marks.ts";
import { handleMarks } from "./gizmo.ts";
import { LightPool } from "./light-pool.ts";
import { type Mark, Marks } from "./marks.ts";
import { labelOf } from "./pictures.ts";
import type { Screen3D } from "./screen.ts";
import { SHARED } from "./shaders.ts";
import { type EntitySetting, ShownEntities } from "./shown-entities.ts";
import type { ShownEntity } from "./shown-entity.ts";
import { circleAround, markAt, markBetween, marksAlong, STAMPS } from "./stamps.ts";

/** Marks are batched in squares of this many metres. */
const REGION = 48;
/** A larger selection, or a larger paste, is shown without labels and ranges. */
const MOST_IN_DETAIL = 8;
const MOST_GHOSTS = 300;
/** How strongly helpers show while a tool for cells is active. */
const QUIET = 0.5;

/** Draws the open level's entities, and all that the entity tool shows. After a change it redraws only what changed. */
export class EntityDrawing extends Group {
  /** How many triangles the props that are shown have. */
  propTriangles = 0;
  private readonly editor: Editor;
  private readonly levelObject: LevelObject;
  private readonly shown: ShownEntities;
  private readonly lights = new LightPool();
  /** These three keep their marks under the entities' ids. */
  private readonly looks = new Marks(REGION);
  private readonly helpers = new Marks(REGION);
  private readonly links = new Marks(REGION);
  /** What follows the mouse and the camera, and is made anew for each frame. */
  private readonly overlay = new Marks();
  private selected: ReadonlySet<string> = new Set();
  private selectedList: readonly string[] = [];
  private preview: EntityPreview = {};
  private levelFile = "";

  constructor(editor: Editor, levelObject: LevelObject, onChange: () => void) {
    super();
    this.editor = editor;
    this.levelObject = levelObject;
    this.shown = new ShownEntities(this.setting(), onChange);
    this.add(this.lights, this.looks, this.helpers, this.links, this.overlay);
  }

  /** The entities that are shown now, by where they are. */
  get byPlace(): Buckets<ShownEntity> {
    this.update();
    return this.shown.byPlace;
  }

  /** A box in metres that holds every entity that is shown. It goes through them all. */
  measure(): Box3 {
    this.update();
    return [...this.shown.byId.values()].reduce((all, { bounds }) => all.union(bounds), new Box3());
  }

  show(preview: EntityPreview = {}): void {
    this.preview = preview;
  }

  /** Gets everything ready for a frame whose middle is at `target`. */
  prepare(screen: Screen3D, target: Vector3): void {
    this.update();
    SHARED.viewport.value.set(screen.rectangle.width, screen.rectangle.height);
    SHARED.cellWidth.value = this.unit;
    SHARED.loudness.value = this.editor.tool.value.worksOffGrid ? 1 : QUIET;
    for (const marks of [this.helpers, this.links, this.overlay]) marks.visible = !isPlaying.value;
    const ghosts = (this.preview.ghosts ?? []).slice(0, MOST_GHOSTS).map((ghost) => this.shown.describe(ghost));
    const selected = this.selected.size > MOST_IN_DETAIL ? [] : this.selectedList;
    const inDetail = selected.flatMap((id) => this.shown.byId.get(id) ?? []);
    this.lights.shineAround(
      target,
      [...inDetail, ...ghosts].flatMap(({ lights }) => lights),
    );
    this.overlay.put("", isPlaying.value ? [] : this.overlayMarks(screen, inDetail, ghosts));
  }

  private get unit(): number {
    const [width, , depth] = this.levelObject.project.cellSize;
    return Math.min(width, depth);
  }

  private setting(): EntitySetting {
    const { level, project, ceiling } = this.levelObject;
    const layers = level.layers.filter(({ visible }) => visible);
    const { definitions } = this.editor.entityIndex;
    return { levelName: level.name, layers, definitions, cellSize: project.cellSize, ceiling };
  }

  private update(): void {
    const { shown, unit } = this;
    if (this.levelFile !== this.levelObject.level.file) this.lights.empty();
    this.levelFile = this.levelObject.level.file;
    const changed = this.followSelection();
    for (const { id, before, after } of shown.update(this.setting())) {
      this.lights.replace(before?.lights, after?.lights);
      this.looks.put(id, after?.look ? [{ stamp: after.look, matrix: after.matrix }] : []);
      this.propTriangles += (after?.propTriangles ?? 0) - (before?.propTriangles ?? 0);
      changed.add(id);
    }
    const relinked = new Set(changed);
    for (const id of changed) {
      const entity = shown.byId.get(id);
      const outline = entity && this.selected.has(id) ? outlineMarks(entity, SELECTED, unit) : [];
      this.helpers.put(id, entity ? [...helperMarks(entity, unit), ...outline] : []);
      for (const referrer of shown.referrersOf(id)) relinked.add(referrer);
    }
    for (const id of relinked) {
      const entity = shown.byId.get(id);
      const isStrong = (target = id): boolean => this.selected.has(id) || this.selected.has(target);
      this.links.put(id, entity ? linkMarks(shown, entity, isStrong, unit) : []);
    }
  }

  /** Returns the ids that have joined the selection or left it. */
  private followSelection(): Set<string> {
    const list = this.editor.entities.selected.peek();
    if (list === this.selectedList) return new Set();
    const [before, now] = [this.selected, new Set(list)];
    [this.selected, this.selectedList] = [now, list];
    return new Set([...before, ...now].filter((id) => before.has(id) !== now.has(id)));
  }

  private overlayMarks(screen: Screen3D, selected: readonly ShownEntity[], ghosts: readonly ShownEntity[]): Mark[] {
    const { editor, unit, preview } = this;
    const hovered = this.shown.byId.get(preview.hovered ?? "");
    const handles = editor.tool.value.worksOffGrid ? handlesOf(editor) : [];
    const named = new Set([...selected, ...(hovered ? [hovered] : [])]);
    return [
      ...ghosts.flatMap(({ look, matrix }) => (look ? { stamp: ghostOfLook(look), matrix } : [])),
      ...ghosts.flatMap((ghost) => helperMarks(ghost, unit)),
      ...[...selected, ...(ghosts.length > MOST_IN_DETAIL ? [] : ghosts)].flatMap((each) => this.plumbLine(each)),
      ...selected.flatMap((each) => rangeMarks(each, screen.camera.position)),
      ...(hovered && !this.selected.has(hovered.entity.id) ? outlineMarks(hovered, HOVERED, unit) : []),
      ...Array.from(named, ({ entity, place }) => markAt(labelOf(entity.id, "beside"), place)),
      ...handles.flatMap((handle) => handleMarks(handle, preview.handle, screen, editor.project.cellSize)),
      ...(preview.marquee ? marqueeMarks(screen, ...preview.marquee) : []),
    ];
  }

  /** A line down to the ground shows where something is that hangs in the air. */
  private plumbLine({ place, color }: ShownEntity): Mark[] {
    const floor = this.levelObject.surfaceAt(new Ray(place.clone().setY(place.y + 0.01), new Vector3(0, -1, 0)))?.point;
    if (!floor || place.y - floor.y < 0.1 * this.unit) return [];
    const ring = circleAround(floor, new Vector3(0, 1, 0), 0.15 * this.unit);
    return [markBetween(STAMPS.thinLine, place, floor, color), ...marksAlong(STAMPS.thinLine, ring, color)];
  }
}

function marqueeMarks(screen: Screen3D, [left, top]: Vec2, [right, bottom]: Vec2): Mark[] {
  const pixels: Vec2[] = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  const corners = pixels.map((pixel) => screen.unproject(pixel));
  const [across, down] = [corners[1], corners[3]].map((corner) => corner.clone().sub(corners[0]));
  const matrix = new Matrix4().makeBasis(across, down, new Vector3()).setPosition(corners[0]);
  return [
    { stamp: STAMPS.marqueeFill, matrix, color: SELECTED },
    ...marksAlong(STAMPS.marqueeEdge, [...corners, corners[0]], SELECTED),
  ];
}
