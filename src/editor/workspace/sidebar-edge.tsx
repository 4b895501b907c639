import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { PanelProps } from "../app.ts";

const STORED_WIDTH = "tilewright sidebar";

/** Where a sheet of tiles is picked from, the sidebar is wider, and dragging its edge gives it any width. */
export function SidebarEdge({ app: { editor } }: PanelProps): VNode | null {
  const width = useSignal(Number(localStorage.getItem(STORED_WIDTH)) || undefined);
  const hasSheets = editor.level.kind === "2d" && editor.tiles.tilesets.size > 0;
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const wanted = width.value ? `clamp(268px, ${width.value}px, 60vw)` : "clamp(min(410px, 40vw), 30vw, 600px)";
    if (hasSheets) style.setProperty("--sidebar", wanted);
    return () => style.removeProperty("--sidebar");
  }, [hasSheets, width.value]);
  const resize = (pixels: number | undefined): void => {
    width.value = pixels;
    localStorage.setItem(STORED_WIDTH, String(pixels ?? ""));
  };
  if (!hasSheets) return null;
  return (
    <button
      type="button"
      class="sidebar-edge"
      aria-label="Sidebar width"
      aria-description="The arrow keys change it, and a double click resets it."
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && resize(innerWidth - event.clientX)
      }
      onDblClick={() => resize(undefined)}
      onKeyDown={(event) => {
        const step = { ArrowLeft: 32, ArrowRight: -32 }[event.key];
        if (!step) return;
        event.stopPropagation();
        resize(innerWidth - event.currentTarget.getBoundingClientRect().left + step);
      }}
    />
  );
}
