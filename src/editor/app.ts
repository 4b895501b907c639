import type { View2D } from "./2d/view.ts";
import type { Editor } from "./core/editor.ts";
import type { Mouse } from "./input/mouse.ts";
import type { EditorView } from "./workspace/view.ts";
import type { View3D } from "./3d/view.ts";

/** What panels and commands work with. */
export interface App {
  editor: Editor;
  viewport: View3D;
  flat: View2D;
  /** Whichever of the two shows the open level. */
  readonly stage: EditorView;
  mouse: Mouse;
  /** The keys that are down, by `KeyboardEvent.code`. */
  held: Set<string>;
}
