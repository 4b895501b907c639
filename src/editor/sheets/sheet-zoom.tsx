/** Zooms and pans the frame in which a `SheetView` scrolls. */

import { useSignal } from "@preact/signals";
import { Minus, Plus } from "lucide-preact";
import type { HTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Vec2 } from "../../base/space.ts";
import { IconButton } from "../ui/controls.tsx";

const SCALES = [0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16];
/** The least and the most that a tile takes of a sheet that is fitted to its frame, in CSS pixels. */
const [SMALLEST_TILE, LARGEST_TILE] = [12, 72];
/** The frame's padding and its scroll bar. */
const BORDER = 20;

export interface SheetZoom {
  /** How many CSS pixels one of the sheet's takes. */
  scale: number;
  /** Sets the scale, keeping the middle of the frame still. Undefined fits the sheet to the frame. */
  set(scale: number | undefined): void;
  /** Scrolls the frame, and nothing around it, until an element within it shows. */
  reveal(element: HTMLElement | null): void;
  frameProps: HTMLAttributes<HTMLDivElement>;
}

/**
 * A sheet on which tiles are picked is as wide as its frame, unless all of it shows at a size that is still comfortable.
 * Without a `tileSize`, all of it shows.
 */
function fittingScale(size: Vec2, tileSize: Vec2 | undefined, room: Vec2): number {
  const [across, down] = room.map((side, axis) => Math.max(side - BORDER, 1) / size[axis]);
  if (!tileSize) return crisp(Math.min(across, down, SCALES[SCALES.length - 1]));
  const tile = Math.max(...tileSize);
  const wanted = down < across && down * tile >= 2 * SMALLEST_TILE ? down : across;
  return crisp(Math.min(Math.max(wanted, SMALLEST_TILE / tile), LARGEST_TILE / tile));
}

/** Pixels look best at a whole scale, which is taken where that gives up little room. */
const crisp = (scale: number): number => (scale > 2 || (scale > 1 && scale < 1.2) ? Math.floor(scale) : scale);

export function useSheetZoom(size: Vec2, tileSize?: Vec2): SheetZoom {
  const frame = useRef<HTMLDivElement>(null);
  const room = useSignal<Vec2>([0, 0]);
  const chosen = useSignal<number | undefined>(undefined);
  /** While the scale changes: a place on the screen, and the sheet's pixel that is to stay under it. */
  const pivot = useRef<{ screen: Vec2; pixel: Vec2 } | undefined>(undefined);
  const scale = chosen.value ?? fittingScale(size, tileSize, room.value);
  const sheetCorner = (): DOMRect => frame.current?.firstElementChild?.getBoundingClientRect() ?? new DOMRect();

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    const measure = (): void => {
      room.value = [element.offsetWidth, element.offsetHeight];
    };
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, [room]);
  useLayoutEffect(() => {
    if (!pivot.current) return;
    const [{ screen, pixel }, { x, y }] = [pivot.current, sheetCorner()];
    frame.current?.scrollBy(x + pixel[0] * scale - screen[0], y + pixel[1] * scale - screen[1]);
    pivot.current = undefined;
  }, [scale]);

  const zoomAt = (wanted: number | undefined, screen: Vec2): void => {
    const { x, y } = sheetCorner();
    pivot.current = { screen, pixel: [(screen[0] - x) / scale, (screen[1] - y) / scale] };
    chosen.value = wanted && Math.min(Math.max(wanted, SCALES[0]), SCALES[SCALES.length - 1]);
  };
  return {
    scale,
    set(wanted) {
      const { x, y, width, height } = frame.current?.getBoundingClientRect() ?? new DOMRect();
      zoomAt(wanted, [x + width / 2, y + height / 2]);
    },
    reveal(element) {
      const [inner, outer] = [element, frame.current].map((each) => each?.getBoundingClientRect());
      if (!inner || !outer) return;
      const beyond = (before: number, after: number): number =>
        Math.min(before, 0) + Math.max(Math.min(after, before), 0);
      frame.current?.scrollBy(
        beyond(inner.left - outer.left, inner.right - outer.right),
        beyond(inner.top - outer.top, inner.bottom - outer.bottom),
      );
    },
    frameProps: {
      ref: frame,
      onWheel(event) {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        zoomAt(scale * 2 ** (Math.min(Math.max(-event.deltaY, -40), 40) / 100), [event.clientX, event.clientY]);
      },
      // The middle and the right button drag the sheet.
      onPointerDown(event) {
        if (event.button === 0) return;
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      },
      onPointerMove({ currentTarget, pointerId, movementX, movementY }) {
        if (currentTarget.hasPointerCapture(pointerId)) currentTarget.scrollBy(-movementX, -movementY);
      },
      onContextMenu: (event) => event.preventDefault(),
    },
  };
}

export function ZoomButtons({ label, zoom: { scale, set } }: { label: string; zoom: SheetZoom }): VNode {
  const [smaller, larger] = [
    SCALES.findLast((each) => each < scale * 0.95),
    SCALES.find((each) => each > scale * 1.05),
  ];
  return (
    <>
      <IconButton
        label={`${label}: zoom out`}
        tip="Zoom out  (Ctrl+scroll)"
        icon={Minus}
        disabled={!smaller}
        onClick={() => set(smaller)}
      />
      <button type="button" aria-label={`${label}: fit`} data-tip="Fit" onClick={() => set(undefined)}>
        {Math.round(scale * 100)}%
      </button>
      <IconButton
        label={`${label}: zoom in`}
        tip="Zoom in  (Ctrl+scroll)"
        icon={Plus}
        disabled={!larger}
        onClick={() => set(larger)}
      />
    </>
  );
}
