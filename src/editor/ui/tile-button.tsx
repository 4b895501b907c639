import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface TileProps {
  name: string;
  chosen: boolean;
  onChoose(): void;
  /** On a double click. */
  onOpen?(): void;
  /** Its picture. */
  children: ComponentChildren;
}

/** One choice in a palette. It scrolls into view when it is chosen, and a long name breaks after an underscore. */
export function TileButton({ name, chosen, onChoose, onOpen, children }: TileProps): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (chosen) button.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  return (
    <button
      type="button"
      ref={button}
      title={name}
      aria-label={name}
      aria-pressed={chosen}
      onClick={onChoose}
      onDblClick={onOpen}
    >
      {children}
      <span>{name.split(/(?<=_)/).flatMap((word, index) => [word, <wbr key={index} />])}</span>
    </button>
  );
}
