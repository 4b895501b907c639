import { effect, signal } from "@preact/signals";
import type { Vec3 } from "../../base/space.ts";
import type { LevelKind } from "../../model/level.ts";
import { ORBIT_SPEED } from "../3d/camera.ts";
import type { Editor } from "../core/editor.ts";
import type { PointedCell, Pointer } from "../core/level-editing.ts";
import { commit, shownChanges } from "../core/stroke.ts";
import { eraseAlongPath, isClickPending, REMOVE_CELL } from "../core/tools/right-button.ts";
import type { Drag, RightClick, ToolPreview } from "../core/tools/tool.ts";
import { heightmapPreview } from "../heightmaps/heightmap-preview.ts";
import { isPlaying } from "../play/playing.ts";
import type { EditorView, ScreenPoint } from "../workspace/view.ts";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
/** A press that moves farther than this many pixels, at any time, is a drag and no longer a click. */
const CLICK_TOLERANCE = 4;
/** Two presses in one place within this many milliseconds are a double click. */
const DOUBLE_CLICK_MS = 500;

const isNear = (a: ScreenPoint, b: ScreenPoint): boolean =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) <= CLICK_TOLERANCE;

interface Press {
  button: number;
  start: ScreenPoint;
  last: ScreenPoint;
  isDrag: boolean;
  camera?: "orbit" | "pan";
  drag?: Drag;
}

/** Sends the mouse's presses and movements to the camera or to the active tool. */
export class Mouse {
  /** The cell that is pointed at. */
  readonly over = signal<{ at: Vec3; hit?: PointedCell } | undefined>(undefined);
  /** While Space is held, the left button pans. */
  spaceHeld = false;
  private readonly editor: Editor;
  private readonly views: Record<LevelKind, EditorView>;
  private at: ScreenPoint | undefined;
  private press: Press | undefined;
  /** The last press on anything but a view. */
  private pressOutside: PointerEvent | undefined;

  constructor(editor: Editor, views: Record<LevelKind, EditorView>) {
    this.editor = editor;
    this.views = views;
    for (const { canvas } of Object.values(views)) {
      canvas.addEventListener("pointerdown", (event) => this.down(event));
      canvas.addEventListener("pointermove", (event) => this.move(event));
      canvas.addEventListener("pointerup", () => this.up());
      canvas.addEventListener("pointercancel", () => this.cancel());
      canvas.addEventListener("pointerleave", () => this.hover(undefined));
      canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
      canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    const noteOutside = (event: PointerEvent): void => {
      if (event.target !== this.view.canvas) this.pressOutside = event;
    };
    window.addEventListener("pointerdown", noteOutside, { capture: true });
    effect(() => {
      const { tool, brush, selection, floors } = editor;
      // Reading these makes the effect run whenever the ghost under the mouse would be another.
      const choices = [
        tool,
        ...Object.values(brush),
        selection.clipboard,
        selection.isPasting,
        ...Object.values(floors),
        ...Object.values(editor.entities),
        ...Object.values(editor.rooms),
      ];
      for (const choice of [...choices, isPlaying, heightmapPreview]) choice.value;
      [editor.families.chosen, editor.tiles.chosenName, editor.layer];
      // This waits for the view's own effects, so that the level is remeshed before it is picked.
      queueMicrotask(() => this.refresh());
    });
  }

  private get view(): EditorView {
    return this.views[this.editor.level.kind];
  }

  /** Looks again at what is under the mouse, which has not moved. */
  refresh(): void {
    if (!this.press) this.hover(this.at);
  }

  /** Clicks for the keyboard: where the mouse is, or else in the middle of the view. */
  click(): void {
    const { left, top, width, height } = this.view.canvas.getBoundingClientRect();
    this.begin(LEFT, this.at ?? { clientX: left + width / 2, clientY: top + height / 2 }, undefined);
    this.up();
  }

  /** Takes back the stroke that is being drawn. */
  cancel(): void {
    this.press?.drag?.cancel?.();
    this.end();
  }

  private get isEditing(): boolean {
    return !isPlaying.value && !heightmapPreview.value;
  }

  private down(event: PointerEvent): void {
    if (this.press || event.button > RIGHT) return;
    // The first half of a double click may close a dialog, and the second must not paint on what lay behind it.
    const first = this.pressOutside;
    if (first && event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS && isNear(event, first)) return;
    this.view.canvas.setPointerCapture(event.pointerId);
    // On a Mac, Ctrl and a click is a right click.
    const button = event.button === LEFT && event.ctrlKey ? RIGHT : event.button;
    const pans = this.spaceHeld || button === MIDDLE || (event.shiftKey && (button === RIGHT || event.altKey));
    const orbits = button === RIGHT || event.altKey || !this.isEditing;
    this.at = event;
    // Where the camera cannot orbit, the right button is free to erase, and the other ways of orbiting pan.
    if (this.view.orbit) this.begin(button, event, pans && !isPlaying.value ? "pan" : orbits ? "orbit" : undefined);
    else this.begin(button, event, pans || event.altKey || !this.isEditing ? "pan" : undefined);
  }

  private begin(button: number, start: ScreenPoint, camera: Press["camera"]): void {
    const { editor } = this;
    const press: Press = { button, start, last: start, isDrag: false, camera };
    const pointer = this.isEditing ? this.view.pointerAt(start) : undefined;
    this.press = press;
    const isForCells = !editor.tool.value.worksOffGrid && !isClickPending(editor);
    if (isForCells && pointer?.hit && button === RIGHT && camera === "orbit")
      this.view.show({ changes: this.rightClick.changes(pointer.hit, editor) });
    if (!pointer || camera || (button === RIGHT && !isForCells)) return;
    press.drag = button === RIGHT ? eraseAlongPath(editor, pointer) : editor.tool.value.press(editor, pointer);
    editor.document.isDrawing.value = press.drag !== undefined;
    this.show(press.drag?.move(pointer) ?? {});
    this.view.levelChanged();
  }

  private move(event: PointerEvent): void {
    const { press } = this;
    this.at = event;
    if (!press) {
      this.hover(event);
      return;
    }
    press.isDrag ||= !isNear(event, press.start);
    if (!press.isDrag) return;
    const [across, down] = [event.clientX - press.last.clientX, event.clientY - press.last.clientY];
    const { clientHeight } = this.view.canvas;
    press.last = event;
    if (press.camera === "orbit") this.view.orbit?.orbit(-across * ORBIT_SPEED.mouse, down * ORBIT_SPEED.mouse);
    if (press.camera === "pan") this.view.pan(-across / clientHeight, down / clientHeight);
    const pointer = press.drag && this.view.pointerAt(event);
    if (press.camera) this.view.show({});
    if (!pointer || !press.drag) return;
    this.show(press.drag.move(pointer));
    this.view.levelChanged();
  }

  private up(): void {
    const { press, editor } = this;
    if (!press) return;
    press.drag?.release();
    const isRightClick = press.button === RIGHT && press.camera !== "pan" && !press.isDrag && this.isEditing;
    if (isRightClick && isClickPending(editor)) editor.backOut();
    else if (isRightClick && press.camera) {
      const hit = this.view.pointerAt(press.start)?.hit;
      if (hit && !editor.tool.value.worksOffGrid)
        commit(editor, this.rightClick.label, this.rightClick.changes(hit, editor));
    }
    this.end();
  }

  private end(): void {
    this.press = undefined;
    this.editor.document.isDrawing.value = false;
    this.view.levelChanged();
    this.refresh();
  }

  /** The ghost leaves out what Cut away would keep from landing. */
  private show({ changes, ...preview }: ToolPreview, pointer?: Pointer): void {
    this.view.show({ ...preview, changes: changes && shownChanges(this.editor, changes) }, pointer);
  }

  private get rightClick(): RightClick {
    return this.editor.tool.value.rightClick ?? REMOVE_CELL;
  }

  /** A wheel, two fingers and a pinch all zoom toward what is pointed at. */
  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { view } = this;
    const { clientHeight } = view.canvas;
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    if (this.press?.drag) return;
    if (event.shiftKey) view.pan((event.deltaX * pixels) / clientHeight, (-event.deltaY * pixels) / clientHeight);
    else {
      const about = isPlaying.value ? undefined : event;
      const steps = event.deltaY * pixels * (event.ctrlKey ? 0.01 : 0.0015);
      view.zoom(Math.exp(Math.max(-0.4, Math.min(0.4, steps))), about);
    }
    this.refresh();
  }

  private hover(at: ScreenPoint | undefined): void {
    const pointer = at && this.isEditing ? this.view.pointerAt(at) : undefined;
    this.at = at;
    this.over.value = pointer && { at: pointer.hit?.cell ?? pointer.place, hit: pointer.hit };
    this.show(pointer ? this.editor.tool.value.hover(this.editor, pointer) : {}, pointer);
  }
}
