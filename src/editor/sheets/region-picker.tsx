import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Vec2 } from "../../base/space.ts";
import type { Region } from "../../model/image-region.ts";
import { Drawing } from "../ui/drawing.tsx";
import type { SheetImage } from "./sheet-image.ts";
import { scaledRegion } from "./sheet-image.ts";

/** The picker's width, and the least and the most that one tile takes of it, in CSS pixels. */
const [ROOM, SMALLEST, LARGEST] = [272, 16, 48];
const STEPS: Record<string, Vec2> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

interface PickerProps {
  label: string;
  sheet: SheetImage;
  /** The size of the tiles to which a pick snaps. */
  tile: Vec2;
  chosen: Region | undefined;
  /** Further regions, which are marked faintly. */
  others?: readonly Region[];
  /** Lets a drag, or Shift with the arrow keys, take several tiles. */
  spans?: boolean;
  onPick(region: Region): void;
}

/** A sheet on which a tile is picked: with the mouse, or with the arrow keys and Enter. */
export function RegionPicker({ label, sheet, tile, chosen, others = [], spans, onPick }: PickerProps): VNode {
  /** The corners of what is being picked, in tiles. */
  const cursor = useSignal<[from: Vec2, to: Vec2] | undefined>(undefined);
  const count = sheet.size.map((side, axis) => Math.max(1, Math.floor(side / tile[axis] + 1e-6)));
  // An image that is chosen whole is shown whole, however small its tiles then are.
  const smallest = String(chosen) === String([0, 0, ...sheet.size]) ? 1 : SMALLEST;
  const scale = Math.min(Math.max(Math.floor((ROOM * tile[0]) / sheet.size[0]), smallest), LARGEST) / tile[0];
  const within = (make: (axis: number) => number): Vec2 => {
    const [x, y] = count.map((tiles, axis) => Math.min(Math.max(Math.floor(make(axis)), 0), tiles - 1));
    return [x, y];
  };
  const regionOf = ([from, to]: [Vec2, Vec2]): Region => {
    const [x, y] = tile.map((side, axis) => Math.min(from[axis], to[axis]) * side);
    const [width, height] = tile.map((side, axis) =>
      Math.min((Math.abs(to[axis] - from[axis]) + 1) * side, sheet.size[axis]),
    );
    return [x, y, width, height];
  };
  const pick = (): void => {
    if (cursor.value) onPick(regionOf(cursor.value));
    cursor.value = undefined;
  };
  const point = (event: PointerEvent, target: HTMLElement): void => {
    if (event.type === "pointerdown" && event.button === 0) target.setPointerCapture(event.pointerId);
    if (!target.hasPointerCapture(event.pointerId)) return;
    const { left, top } = target.getBoundingClientRect();
    const at = within((axis) => [event.clientX - left, event.clientY - top][axis] / scale / tile[axis]);
    cursor.value = [spans && event.type !== "pointerdown" ? (cursor.value?.[0] ?? at) : at, at];
  };
  const move = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const start = within((axis) => (chosen?.[axis] ?? 0) / tile[axis] + 1e-6);
    const [from, to] = cursor.value ?? [start, start];
    const next = chosen || cursor.value ? within((axis) => to[axis] + step[axis]) : start;
    cursor.value = [spans && event.shiftKey ? from : next, next];
  };
  const mark = (region: Region, kind: string): VNode => {
    const [left, top, width, height] = region.map((pixels) => `${pixels * scale}px`);
    const reveal = (element: HTMLElement | null): void =>
      element?.scrollIntoView({ block: "nearest", inline: "nearest" });
    return (
      <i
        key={`${kind} ${region}`}
        class={kind}
        style={{ left, top, width, height }}
        ref={kind === (cursor.value ? "cursor" : "chosen") ? reveal : undefined}
      />
    );
  };
  const draw = (context: CanvasRenderingContext2D): void =>
    context.drawImage(scaledRegion(sheet, [0, 0, ...sheet.size], [context.canvas.width, context.canvas.height]), 0, 0);
  return (
    <div class="picker">
      <button
        type="button"
        aria-label={label}
        aria-description={`The arrow keys move${spans ? ", with Shift over several tiles" : ""}, and Enter picks.`}
        style={{ "--tile": tile.map((side) => `${side * scale}px`).join(" ") }}
        onPointerDown={(event) => point(event, event.currentTarget)}
        onPointerMove={(event) => point(event, event.currentTarget)}
        onKeyDown={move}
        onClick={pick}
        onBlur={() => Object.assign(cursor, { value: undefined })}
      >
        <Drawing size={[sheet.size[0] * scale, sheet.size[1] * scale]} inputs={[sheet]} draw={draw} />
        {others.map((region) => mark(region, "other"))}
        {chosen && mark(chosen, "chosen")}
        {cursor.value && mark(regionOf(cursor.value), "cursor")}
      </button>
    </div>
  );
}
