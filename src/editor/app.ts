import type { FlatView } from "./2d/view.ts";
import type { Editor } from "./core/editor.ts";
import type { Mouse } from "./input/mouse.ts";
import type { Stage } from "./workspace/view.ts";
import type { Viewport } from "./3d/view.ts";

/** What panels and commands work with. */
export interface App {
  editor: Editor;
  viewport: Viewport;
  flat: FlatView;
  /** Whichever of the two shows the open level. */
  readonly stage: Stage;
  mouse: Mouse;
  /** The keys that are down, by `KeyboardEvent.code`. */
  held: Set<string>;
}
