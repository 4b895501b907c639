import { batch, computed, signal } from "@preact/signals";
import type { Vec2, Vec3 } from "../../base/space.ts";
import type { Level, LevelKind } from "../../model/level.ts";
import { cellExtentOf } from "../../resolve/entities/entity-space.ts";
import type { CellRect } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import { joinRects, overlapOf, shiftRect, sizeOf, snapPlace } from "./layout.ts";
import { mapRectOf } from "./level-extents.ts";
import { linksBetweenLevels } from "./level-links.ts";
import { MapCamera } from "./map-camera.ts";
import { placeLevel } from "./world-edits.ts";

/** An edge snaps to another that is within this many pixels. */
const SNAP_PIXELS = 8;

export interface PlacedLevel {
  level: Level;
  place: Vec3;
  rect: CellRect;
}

/** A level that is being dragged. It has no place while it is over the tray. */
interface LevelDrag {
  level: Level;
  place: Vec3 | undefined;
  guides: readonly CellRect[];
}

/** What the world map shows, and what is being done on it. It needs no page. */
export class MapState {
  readonly editor: Editor;
  readonly camera = new MapCamera();
  /** 2D and 3D levels each have a map of their own. */
  readonly kind = signal<LevelKind>("3d");
  readonly drag = signal<LevelDrag | undefined>(undefined);
  readonly links = computed(() => linksBetweenLevels(this.editor));

  /** The levels on the map, with the one that is being dragged where it is now. */
  readonly placed = computed((): PlacedLevel[] =>
    this.levels.flatMap((level) => {
      const { place } = this.drag.value?.level === level ? this.drag.value : level;
      return place ? { level, place, rect: mapRectOf(this.editor.project, level, place) } : [];
    }),
  );

  readonly overlaps = computed((): { levels: [Level, Level]; rect: CellRect }[] =>
    this.placed.value.flatMap((one, index, all) =>
      all.slice(index + 1).flatMap((other) => {
        const rect = overlapOf(one.rect, other.rect);
        return rect ? { levels: [one.level, other.level] as [Level, Level], rect } : [];
      }),
    ),
  );

  /** The selected level is held by its file, which outlasts a rename and a reload from disk. */
  private readonly selectedFile = signal("");

  constructor(editor: Editor) {
    this.editor = editor;
    this.showKind(editor.level.kind);
  }

  get levels(): Level[] {
    return this.editor.project.levels.filter(({ kind }) => kind === this.kind.value);
  }

  get selected(): Level | undefined {
    return this.levels.find(({ file }) => file === this.selectedFile.value);
  }

  select(level: Level | undefined): void {
    this.selectedFile.value = level?.file ?? "";
  }

  showKind(kind: LevelKind): void {
    const [width, , depth] = cellExtentOf(this.editor.project, kind);
    batch(() => {
      this.kind.value = kind;
      this.camera.aspect.value = depth / width;
      this.select(this.editor.level.kind === kind ? this.editor.level : this.levels[0]);
      this.frameAll();
    });
  }

  /** With no level on the map, it makes room for the first few. */
  frameAll(): void {
    const rects = this.placed.value.map(({ rect }) => rect);
    const first = this.selected ?? this.levels[0];
    if (rects.length > 0) this.camera.frame(joinRects(rects));
    else if (first) {
      const rect = mapRectOf(this.editor.project, first);
      const [width, depth] = sizeOf(rect);
      this.camera.frame(joinRects([shiftRect(rect, [-width, -depth / 2]), shiftRect(rect, [width, depth / 2])]));
    }
  }

  /**
   * Takes hold of a level at a pixel, or by its middle if it is in the tray. Returns a function that moves it to another
   * pixel, or with none off the map. `drop` makes that a step of undo.
   */
  grab(level: Level, pixel: Vec2): (to: Vec2 | undefined, snaps?: boolean) => void {
    const { camera } = this;
    const own = mapRectOf(this.editor.project, level);
    const [x, y] = camera.toCells(pixel);
    const held = level.place
      ? [x - level.place[0], y - level.place[2]]
      : [(own[0] + own[2]) / 2, (own[1] + own[3]) / 2];
    const others = this.placed.value.flatMap((each) => (each.level === level ? [] : [each.rect]));
    return (to, snaps = true) => {
      const at = to && camera.toCells(to);
      const [across, down] = camera.cell.map((side) => (snaps ? SNAP_PIXELS / side : 0));
      const snapped = at && snapPlace(own, [at[0] - held[0], at[1] - held[1]], others, [across, down]);
      const place = snapped && ([snapped.place[0], level.place?.[1] ?? 0, snapped.place[1]] as const);
      this.drag.value = { level, place, guides: snapped?.guides ?? [] };
    };
  }

  drop(): void {
    const drag = this.drag.value;
    batch(() => {
      this.drag.value = undefined;
      if (drag) placeLevel(this.editor.document, drag.level, drag.place);
    });
  }
}
