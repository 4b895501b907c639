import type { VNode } from "preact";
import { RES } from "../../formats/import/godot/paths.ts";
import type { PanelProps } from "../app.ts";
import { PathSelect } from "../server/path-field.tsx";
import { useGameListing } from "./game-listing.ts";

interface FileChoiceProps {
  label: string;
  /** It is empty, or left out, for no file. */
  value?: string;
  /** Without these, all files are offered. */
  endings?: readonly string[];
  onChange(path: string): void;
}

/** Chooses one of the game's or the project's files, or takes any path that is typed. */
export function GameFileChoice({ label, value = "", endings, onChange }: FileChoiceProps): VNode {
  const paths = (useGameListing()?.files ?? [])
    .map(({ path }) => path)
    .filter((path) => !endings?.length || endings.some((ending) => path.toLowerCase().endsWith(ending.toLowerCase())));
  const groups = {
    "In the game": paths.filter((path) => path.startsWith(RES)),
    "In the project": paths.filter((path) => !path.startsWith(RES)),
  };
  const placeholder = `${RES}folder/file${endings?.at(0) ?? ""}`;
  return (
    <PathSelect label={label} value={value} none="None" groups={groups} placeholder={placeholder} onChange={onChange} />
  );
}

/** Chooses the scene of an entity type. */
export function SceneChoice({
  value,
  onChange,
}: Partial<PanelProps> & Pick<FileChoiceProps, "value" | "onChange">): VNode {
  return <GameFileChoice label="Scene" value={value} endings={[".tscn", ".scn"]} onChange={onChange} />;
}
