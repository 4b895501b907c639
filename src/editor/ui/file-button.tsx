import type { LucideIcon } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { DroppedFile } from "../server/uploads.ts";
import { IconButton } from "./controls.tsx";

interface FileProps {
  label: string;
  icon: LucideIcon;
  wide?: boolean;
  takes?: "file" | "files" | "folder";
  accept?: string;
  /** Is called with at least one file. Each has the path that it would have if it were dropped. */
  onFiles(files: DroppedFile[]): unknown;
}

export function FileButton({ label, icon, wide, takes = "files", accept, onFiles }: FileProps): VNode {
  const chooser = useRef<HTMLInputElement>(null);
  const onChosen = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    if (files.length > 0) onFiles(files);
    input.value = "";
  };
  const choose = (): void => {
    if (chooser.current) Object.assign(chooser.current, { webkitdirectory: takes === "folder" }).click();
  };
  return (
    <>
      <IconButton label={label} icon={icon} wide={wide} tip={wide ? "" : label} onClick={choose} />
      <input
        ref={chooser}
        type="file"
        accept={accept}
        multiple={takes === "files"}
        hidden
        onChange={(event) => onChosen(event.currentTarget)}
      />
    </>
  );
}
