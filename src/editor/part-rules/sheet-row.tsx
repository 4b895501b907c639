import { ImageUp } from "lucide-preact";
import type { VNode } from "preact";
import type { Editor } from "../core/editor.ts";
import { importSheet } from "./rule-edits.ts";
import { ProblemLines, Row } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { PathChoice } from "../server/path-field.tsx";

interface SheetProps {
  editor: Editor;
  as: "icons" | "art";
  path: string | undefined;
  onChange(path: string | undefined): void;
}

/** Names a sheet, or copies one into the project, and says why if it cannot be read. */
export function SheetRow({ editor, as, path, onChange }: SheetProps): VNode {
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
          onFiles={(files) => importSheet(editor, files, as)}
        />
      </Row>
      <ProblemLines problems={editor.sheets.problemsOf(path)} />
    </>
  );
}
