import type { VNode } from "preact";
import { addAtlas } from "./atlas-edits.ts";
import { type PanelProps, Row } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { UploadButtons, PathChoice } from "../server/path-field.tsx";

export function NewAtlasDialog({ app: { editor } }: PanelProps): VNode {
  const add = (path: string): void => {
    if (path) addAtlas(editor, path);
  };
  return (
    <Dialog title="New atlas" kind="side" onClose={() => closeDialog()}>
      <p>
        An atlas holds tiling textures: one image that is cut into slices, or a folder with an image for each. Families
        that share one are drawn together.
      </p>
      <div class="sources">
        <UploadButtons editor={editor} label="Atlas" wide onChange={add} />
      </div>
      <small>What you choose is copied into the project.</small>
      <hr />
      <Row label="Or use" note="It stays where it is.">
        <PathChoice label="Image or folder" none="One in the project…" onChange={add} />
      </Row>
    </Dialog>
  );
}
