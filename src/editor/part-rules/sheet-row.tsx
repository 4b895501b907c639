import { ImageUp } from "lucide-preact";
import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { PathChoice } from "../server/path-field.tsx";
import { ProblemLines, Row } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { type ImageUse, importImage } from "./rule-images.ts";

interface SheetProps extends PanelProps {
  /** The row's heading, and the fuller name of its controls. */
  name: string;
  label: string;
  /** The wording of the option for no image. */
  none: string;
  path: string | undefined;
  use: ImageUse;
}

/** Names an image, or copies one into the project, and says why if it cannot be read. */
export function SheetRow({ app, name, label, none, path, use }: SheetProps): VNode {
  return (
    <>
      <Row label={name}>
        <PathChoice
          label={label}
          value={path}
          none={none}
          inGodot
          folders={false}
          onChange={(next) => use(next || undefined)}
        />
        <FileButton
          label={`${label}: choose an image`}
          icon={ImageUp}
          takes="file"
          accept="image/*"
          onFiles={(files) => importImage(app, files, use)}
        />
      </Row>
      <ProblemLines problems={app.session.loader.sheets.problemsOf(path)} />
    </>
  );
}
