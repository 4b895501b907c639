import { ImageUp } from "lucide-preact";
import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { PathChoice } from "../server/path-field.tsx";
import { ProblemLines, Row } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { importSheet } from "./import-sheets.ts";

interface SheetProps extends PanelProps {
  as: "icons" | "art";
  path: string | undefined;
  onChange(path: string | undefined): void;
}

/** Names a sheet, or copies one into the project, and says why if it cannot be read. */
export function SheetRow({ app, as, path, onChange }: SheetProps): VNode {
  const label = as === "icons" ? "Icon sheet" : "Sprite sheet";
  return (
    <>
      <Row label="Sheet">
        <PathChoice
          label={label}
          value={path}
          none="None"
          inGodot
          folders={false}
          onChange={(next) => onChange(next || undefined)}
        />
        <FileButton
          label={`${label}: choose an image`}
          icon={ImageUp}
          takes="file"
          accept="image/*"
          onFiles={(files) => importSheet(app, files, as)}
        />
      </Row>
      <ProblemLines problems={app.session.loader.sheets.problemsOf(path)} />
    </>
  );
}
