import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  countTiles,
  regionOfTiles,
  type SheetGrid,
  type TileRect,
  tileAtPixel,
} from "../../assets/tilesets/sheet-grid.ts";
import type { Vec2 } from "../../base/space.ts";
import { cornersOf, rectAround, rectOfRegion } from "../core/2d/rect.ts";
import type { SheetImage } from "./sheet-image.ts";
import { useSheetZoom, ZoomButtons } from "./sheet-zoom.tsx";

const STEPS: Record<string, Vec2> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where the mouse is on a sheet while its left button is down. */
export interface SheetPoint {
  /** In the sheet's pixels, with a fraction. */
  pixel: Vec2;
  /** The nearest tile. */
  tile: Vec2;
  phase: "press" | "move" | "release";
}

export interface SheetViewProps {
  label: string;
  sheet: Pick<SheetImage, "canvas" | "size">;
  grid: SheetGrid;
  /** Whether the whole sheet shows at first, however small that makes its tiles. */
  showsAll?: boolean;
  /** The tiles that are marked as chosen. They are scrolled into view when the first of them changes. */
  chosen?: readonly TileRect[];
  /** What `onPick` can be given. A drag, or Shift with the arrow keys, takes a rectangle. */
  picks?: "tile" | "rectangle";
  /** `adds` says whether Ctrl was held. */
  onPick?(rect: TileRect, adds: boolean): void;
  /** Is called on a double click. */
  onOpen?(tile: Vec2): void;
  /** For a view in which something finer than a tile is clicked or painted. */
  onPoint?(point: SheetPoint): void;
  /** What is said under the sheet, given the tile that the mouse is over. */
  caption?(tile: Vec2 | undefined): ComponentChildren;
  /** An overlay: SVG elements, measured in the sheet's pixels. Their strokes are measured in the screen's. */
  children?: ComponentChildren;
}

const rectBetween = (from: Vec2, to: Vec2): TileRect => [
  Math.min(from[0], to[0]),
  Math.min(from[1], to[1]),
  Math.abs(to[0] - from[0]) + 1,
  Math.abs(to[1] - from[1]) + 1,
];

/** SVG paths for the lines around the tiles, and for the pixels that belong to no tile. */
function gridPaths(grid: SheetGrid, size: Vec2): { lines: string; unused: string } {
  const count = countTiles(grid, size);
  const [left, top, width, height] = regionOfTiles(grid, [0, 0, ...count]);
  const [columns, rows] = count.map((tiles, axis) =>
    Array.from({ length: tiles }, (_, index) => regionOfTiles(grid, [index, index, 1, 1])).flatMap((region) => [
      region[axis],
      region[axis] + region[axis + 2],
    ]),
  );
  const lines = [
    ...[...new Set(columns)].map((x) => `M${x} ${top}v${height}`),
    ...[...new Set(rows)].map((y) => `M${left} ${y}h${width}`),
  ];
  const gaps = (edges: number[], end: number, band: (from: number, to: number) => string): string[] =>
    [0, ...edges, end].flatMap((edge, index, all) => (index % 2 === 0 ? band(edge, all[index + 1]) : []));
  const unused = [
    ...gaps(columns, size[0], (from, to) => `M${from} 0H${to}V${size[1]}H${from}z`),
    ...gaps(rows, size[1], (from, to) => `M0 ${from}H${size[0]}V${to}H0z`),
  ];
  return { lines: lines.join(""), unused: unused.join("") };
}

/** An SVG path around each group of tiles that touch. */
function outlineOf(grid: SheetGrid, rects: readonly TileRect[]): string {
  const edges = new Set<string>();
  for (const rect of rects) {
    const [x, y, width, height] = regionOfTiles(grid, rect);
    const own = [
      `M${x} ${y}h${width}`,
      `M${x} ${y + height}h${width}`,
      `M${x} ${y}v${height}`,
      `M${x + width} ${y}v${height}`,
    ];
    for (const edge of own) if (!edges.delete(edge)) edges.add(edge);
  }
  return [...edges].join("");
}

/**
 * A sheet with its grid, on which tiles are picked with the mouse, or with the arrow keys and Enter. It fills the height
 * that its parent gives it.
 */
export function SheetView(props: SheetViewProps): VNode {
  const { label, sheet, grid, chosen = [], picks = "rectangle", onPick, onOpen, onPoint, caption, children } = props;
  const zoom = useSheetZoom(sheet.size, props.showsAll ? undefined : grid.tileSize);
  const canvas = useRef<HTMLCanvasElement>(null);
  const chosenBox = useRef<HTMLElement>(null);
  /** The corners of what is being picked, in tiles. */
  const cursor = useSignal<[from: Vec2, to: Vec2] | undefined>(undefined);
  const hovered = useSignal<Vec2 | undefined>(undefined);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const { width, height } = sheet.canvas;
    Object.assign(canvas.current, { width, height }).getContext("2d")?.drawImage(sheet.canvas, 0, 0);
  }, [sheet.canvas]);
  useLayoutEffect(() => zoom.reveal(chosenBox.current), [String(chosen[0])]);

  const count = countTiles(grid, sheet.size);
  const hasTiles = count[0] * count[1] > 0;
  const within = ([column, row]: Vec2): Vec2 => [
    Math.max(Math.min(column, count[0] - 1), 0),
    Math.max(Math.min(row, count[1] - 1), 0),
  ];
  const pick = (adds: boolean): void => {
    if (cursor.value) onPick?.(rectBetween(...cursor.value), adds);
    cursor.value = undefined;
  };
  const point = (event: PointerEvent, target: HTMLElement, phase: SheetPoint["phase"]): void => {
    if (!hasTiles) return;
    const { left, top } = target.getBoundingClientRect();
    const pixel: Vec2 = [(event.clientX - left) / zoom.scale, (event.clientY - top) / zoom.scale];
    const tile = within(tileAtPixel(grid, pixel));
    if (String(tile) !== String(hovered.value)) hovered.value = tile;
    if (phase === "press" && event.button === 0) target.setPointerCapture(event.pointerId);
    if (!target.hasPointerCapture(event.pointerId)) return;
    onPoint?.({ pixel, tile, phase });
    if (onPick) cursor.value = [picks === "rectangle" && phase !== "press" ? (cursor.value?.[0] ?? tile) : tile, tile];
    if (phase === "release") pick(event.ctrlKey || event.metaKey);
  };
  const move = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (!step || !onPick || !hasTiles) return;
    event.preventDefault();
    event.stopPropagation();
    const start: Vec2 = [chosen[0]?.[0] ?? 0, chosen[0]?.[1] ?? 0];
    const [from, to] = cursor.value ?? [start, start];
    const next = within([to[0] + step[0], to[1] + step[1]]);
    cursor.value = [picks === "rectangle" && event.shiftKey ? from : next, next];
  };

  const { lines, unused } = gridPaths(grid, sheet.size);
  const pointed = cursor.value ?? (onPick && hovered.value && ([hovered.value, hovered.value] as const));
  const marked = outlineOf(grid, chosen);
  const around = rectAround(chosen.flatMap((rect) => cornersOf(rectOfRegion(regionOfTiles(grid, rect)))));
  const [left, top, right, bottom] = around.map((pixels) => pixels * zoom.scale);
  return (
    <div class="sheet-view">
      <div {...zoom.frameProps}>
        <button
          type="button"
          aria-label={label}
          aria-description={
            onPick &&
            `The arrow keys move${picks === "rectangle" ? ", with Shift over several tiles" : ""}, and Enter picks.`
          }
          class={zoom.scale < 1 ? "reduced" : ""}
          style={{ width: `${sheet.size[0] * zoom.scale}px`, height: `${sheet.size[1] * zoom.scale}px` }}
          onPointerDown={(event) => point(event, event.currentTarget, "press")}
          onPointerMove={(event) => point(event, event.currentTarget, "move")}
          onPointerUp={(event) => point(event, event.currentTarget, "release")}
          onPointerLeave={() => Object.assign(hovered, { value: undefined })}
          onDblClick={() => hovered.value && onOpen?.(hovered.value)}
          onKeyDown={move}
          onClick={(event) => pick(event.ctrlKey || event.metaKey)}
          onBlur={() => Object.assign(cursor, { value: undefined })}
        >
          <canvas ref={canvas} />
          <svg viewBox={`0 0 ${sheet.size.join(" ")}`} aria-hidden="true">
            <path class="unused" d={unused} />
            <path class="lines" d={lines} />
            {children}
            <path class="halo" d={marked} />
            <path class="chosen" d={marked} />
            {pointed && (
              <path
                class={cursor.value ? "cursor" : "hover"}
                d={outlineOf(grid, [rectBetween(pointed[0], pointed[1])])}
              />
            )}
          </svg>
          {chosen[0] && (
            <i
              ref={chosenBox}
              style={{ left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` }}
            />
          )}
        </button>
      </div>
      <footer>
        <small>{caption?.(hovered.value)}</small>
        <ZoomButtons label={label} zoom={zoom} />
      </footer>
    </div>
  );
}
