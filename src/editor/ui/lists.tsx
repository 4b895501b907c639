import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DropTarget } from "../input/drop-target.ts";

interface TileProps {
  name: string;
  /** What is said of it under the mouse. It is the name by default. */
  tip?: string;
  chosen: boolean;
  onChoose(): void;
  /** Is called on a double click. */
  onOpen?(): void;
  /** Lets it take dropped files. */
  drop?: DropTarget;
  /** The tile's picture. */
  children: ComponentChildren;
}

/** One choice in a palette. It scrolls into view when it is chosen, and a long name breaks after an underscore. */
export function TileButton({ name, tip = name, chosen, onChoose, onOpen, drop, children }: TileProps): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (chosen) button.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  return (
    <button
      type="button"
      ref={button}
      title={tip}
      aria-label={name}
      aria-pressed={chosen}
      onClick={onChoose}
      onDblClick={onOpen}
      {...drop}
    >
      {children}
      <span>{name.split(/(?<=_)/).flatMap((word, index) => [word, <wbr key={index} />])}</span>
    </button>
  );
}

/** Scrolls a list to its chosen row whenever another one is chosen. Give the result to the list as its `ref`. */
export function useChosenRow(chosen: unknown): RefObject<HTMLUListElement | null> {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const { current: box } = list;
    const row = box?.querySelector(".planned, [aria-pressed=true]")?.getBoundingClientRect();
    if (!box || !row) return;
    // `scrollIntoView` would also move the palette from under the mouse.
    const { top, bottom } = box.getBoundingClientRect();
    box.scrollTop += Math.min(row.top - top, 0) + Math.max(row.bottom - bottom, 0);
  }, [chosen]);
  return list;
}
