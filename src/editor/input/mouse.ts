import { effect, signal } from "@preact/signals";
import type { Vec3 } from "../../base/space.ts";
import type { CellHit } from "../../render/three/pick.ts";
import type { Editor } from "../core/editor.ts";
import { type CellChange, commit } from "../core/stroke.ts";
import { eraseAlongPath } from "../core/tools/brush.ts";
import { TOOLS } from "../workspace/tool-list.ts";
import type { Drag } from "../core/tools/tool.ts";
import type { ScreenPoint, EditorView } from "../workspace/view.ts";
import type { View3D } from "../3d/view.ts";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
/** A press that strays farther than this many pixels, at any time, is a drag and no longer a click. */
const SLOP = 4;

interface Press {
  button: number;
  start: ScreenPoint;
  last: ScreenPoint;
  strayed: boolean;
  camera?: "orbit" | "pan";
  drag?: Drag;
}

/** Gives the mouse to the camera or to the tool. */
export class Mouse {
  /** The cell that is pointed at. */
  readonly over = signal<{ at: Vec3; hit?: CellHit } | undefined>(undefined);
  /** With it held, the left button pans. */
  spaceHeld = false;
  private readonly editor: Editor;
  private readonly viewport: View3D;
  private readonly flat: EditorView;
  private at: ScreenPoint | undefined;
  private press: Press | undefined;

  constructor(editor: Editor, viewport: View3D, flat: EditorView) {
    this.editor = editor;
    this.viewport = viewport;
    this.flat = flat;
    for (const { canvas } of [viewport, flat]) {
      canvas.addEventListener("pointerdown", (event) => this.down(event));
      canvas.addEventListener("pointermove", (event) => this.move(event));
      canvas.addEventListener("pointerup", () => this.up());
      canvas.addEventListener("pointercancel", () => this.cancel());
      canvas.addEventListener("pointerleave", () => this.hover(undefined));
      canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
      canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    effect(() => {
      for (const choice of [
        editor.tool,
        editor.brush.mode,
        editor.brush.size,
        editor.brush.height,
        editor.brush.turn,
        editor.selection.clipboard,
        editor.selection.isPasting,
      ])
        choice.value;
      for (const choice of [editor.floors.gridHeight, editor.floors.gridOnly, editor.floors.cutAway, isPlaying, heightmapPreview])
        choice.value;
      [editor.families.chosen, editor.tiles.chosenName, editor.layer];
      // After the viewport's own effects, so that the level is remeshed before it is picked.
      queueMicrotask(() => this.refresh());
    });
  }

  get stage(): EditorView {
    return this.editor.isFlat ? this.flat : this.viewport;
  }

  /** Looks again at what is under the mouse, which has not moved. */
  refresh(): void {
    if (!this.press) this.hover(this.at);
  }

  /** A click for the keyboard: where the mouse is, or else in the middle of the view. */
  click(): void {
    const { left, top, width, height } = this.stage.canvas.getBoundingClientRect();
    this.begin(LEFT, this.at ?? { clientX: left + width / 2, clientY: top + height / 2 }, undefined);
    this.up();
  }

  /** Takes back the stroke that is being drawn. */
  cancel(): void {
    this.press?.drag?.cancel?.();
    this.end();
  }

  private get isEditing(): boolean {
    return !this.isPlaying.value && !this.heightmapPreview.value;
  }

  private down(event: PointerEvent): void {
    if (this.press || event.button > RIGHT) return;
    this.stage.canvas.setPointerCapture(event.pointerId);
    // On a Mac, Ctrl and a click is a right click.
    const button = event.button === LEFT && event.ctrlKey ? RIGHT : event.button;
    const pans = this.spaceHeld || button === MIDDLE || (event.shiftKey && (button === RIGHT || event.altKey));
    const orbits = button === RIGHT || event.altKey || !this.isEditing;
    this.at = event;
    if (this.editor.isFlat) this.begin(button, event, pans || event.altKey || !this.isEditing ? "pan" : undefined);
    else this.begin(button, event, pans && !this.isPlaying.value ? "pan" : orbits ? "orbit" : undefined);
  }

  private begin(button: number, start: ScreenPoint, camera: Press["camera"]): void {
    const { editor } = this;
    const press: Press = { button, start, last: start, strayed: false, camera };
    const pointer = this.isEditing ? this.stage.pointerAt(start) : undefined;
    this.press = press;
    if (pointer?.hit && button === RIGHT && camera === "orbit")
      this.stage.show({ changes: this.rightClick(pointer.hit) });
    if (!pointer || camera) return;
    press.drag = button === RIGHT ? eraseAlongPath(editor, pointer) : TOOLS[editor.tool.value].press(editor, pointer);
    editor.document.isDrawing.value = press.drag !== undefined;
    this.stage.show(press.drag?.move(pointer) ?? {});
    this.stage.levelChanged();
  }

  private move(event: PointerEvent): void {
    const { press } = this;
    this.at = event;
    if (!press) {
      this.hover(event);
      return;
    }
    press.strayed ||= Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) > SLOP;
    if (!press.strayed) return;
    const [across, down] = [event.clientX - press.last.clientX, event.clientY - press.last.clientY];
    const { clientHeight } = this.stage.canvas;
    press.last = event;
    if (press.camera === "orbit") this.viewport.orbit.orbit(-across * 0.006, down * 0.006);
    if (press.camera === "pan") this.stage.pan(-across / clientHeight, down / clientHeight);
    const pointer = press.drag && this.stage.pointerAt(event);
    if (press.camera) this.stage.show({});
    if (!pointer || !press.drag) return;
    this.stage.show(press.drag.move(pointer));
    this.stage.levelChanged();
  }

  private up(): void {
    const { press, editor } = this;
    if (!press) return;
    press.drag?.release();
    if (press.button === RIGHT && press.camera === "orbit" && !press.strayed && this.isEditing) {
      const hit = this.stage.pointerAt(press.start)?.hit;
      if (hit) commit(editor, TOOLS[editor.tool.value].rightClick ? "Unpin" : "Remove", this.rightClick(hit));
    }
    this.end();
  }

  private end(): void {
    this.press = undefined;
    this.editor.document.isDrawing.value = false;
    this.stage.levelChanged();
    this.refresh();
  }

  private rightClick(hit: CellHit): CellChange[] {
    return (
      TOOLS[this.editor.tool.value].rightClick?.(this.editor, hit) ?? [
        { layer: hit.layer, at: hit.cell, cell: undefined },
      ]
    );
  }

  /** A wheel, two fingers and a pinch all zoom toward what is pointed at. */
  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { stage } = this;
    const { clientHeight } = stage.canvas;
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    if (this.press?.drag) return;
    if (event.shiftKey) stage.pan((event.deltaX * pixels) / clientHeight, (-event.deltaY * pixels) / clientHeight);
    else {
      const about = this.isPlaying.value ? undefined : event;
      const steps = event.deltaY * pixels * (event.ctrlKey ? 0.01 : 0.0015);
      stage.zoom(Math.exp(Math.max(-0.4, Math.min(0.4, steps))), about);
    }
    this.refresh();
  }

  private hover(at: ScreenPoint | undefined): void {
    const pointer = at && this.isEditing ? this.stage.pointerAt(at) : undefined;
    this.at = at;
    this.over.value = pointer && { at: pointer.hit?.cell ?? pointer.place, hit: pointer.hit };
    this.stage.show(pointer ? TOOLS[this.editor.tool.value].hover(this.editor, pointer) : {}, pointer);
  }
}
