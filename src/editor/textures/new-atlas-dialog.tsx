import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { PathChoice, UploadButtons } from "../server/path-field.tsx";
import { Row } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { closeDialog } from "../ui/open-dialog.ts";
import { addAtlas } from "./atlas-edits.ts";

export function NewAtlasDialog({ app }: PanelProps): VNode {
  const add = (path: string): void => {
    if (path) addAtlas(app, path);
  };
  return (
    <Dialog title="New atlas" kind="side" onClose={closeDialog}>
      <p>
        An atlas holds tiling textures: one image that is cut into slices, or a folder with an image for each. Families
        that share one are drawn together.
      </p>
      <div class="sources">
        <UploadButtons notices={app.editor.notices} label="Atlas" wide onChange={add} />
      </div>
      <small>What you choose is copied into the project.</small>
      <hr />
      <Row label="Or use" note="It stays where it is.">
        <PathChoice label="Image or folder" none="One in the project…" onChange={add} />
      </Row>
    </Dialog>
  );
}
