import { useSignal } from "@preact/signals";
import { FolderUp, ImageUp } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { RES } from "../../formats/import/godot/paths.ts";
import type { ArtList } from "../../protocol/messages.ts";
import type { Notices } from "../core/notices.ts";
import { setter, TextInput } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { ask } from "./requests.ts";
import type { DroppedFile } from "./uploads.ts";
import { uploadImages } from "./uploads.ts";

/** The value of the option that lets a path be typed. No real path has this character in it. */
const TYPED = "\0";

interface PathProps {
  label: string;
  onChange(path: string): void;
}

/** Buttons that copy an image or a folder into the project, and give its path there. */
export function UploadButtons({
  notices,
  label,
  onChange,
  wide,
  folders = true,
}: PathProps & { notices: Notices; wide?: boolean; folders?: boolean }): VNode {
  const copy = async (files: DroppedFile[]): Promise<void> => {
    const path = await uploadImages(notices, files);
    if (path) onChange(path);
  };
  const name = (what: string): string => (wide ? `Choose ${what}` : `${label}: choose ${what}`);
  return (
    <>
      <FileButton label={name("an image")} icon={ImageUp} wide={wide} takes="file" accept="image/*" onFiles={copy} />
      {folders && <FileButton label={name("a folder")} icon={FolderUp} wide={wide} takes="folder" onFiles={copy} />}
    </>
  );
}

interface ChoiceProps extends PathProps {
  value?: string;
  /** The wording of the option for no path. Without it, a path must be chosen. */
  none?: string;
  folders?: boolean;
  /** Accepts a `res://` path, which the paths in a part rule may be. */
  inGodot?: boolean;
}

/** Chooses one of the images or folders in the project's folder, or takes any path that is typed. */
export function PathChoice({ label, value = "", none, folders = true, inGodot, onChange }: ChoiceProps): VNode {
  const sources = useSignal<ArtList>({ images: [], folders: [] });
  // With no list, a path can still be typed.
  useEffect(() => void ask<ArtList>("atlas-sources").then(setter(sources), () => undefined), [sources, value]);
  const pathError = (path: string): string | undefined => {
    const wanted = `Give the path of an image${folders ? " or a folder" : ""}, from the project's folder.`;
    if (path.startsWith(RES) && !inGodot) return `A ${RES} path cannot be used here. ${wanted}`;
    return path === "" && none === undefined ? wanted : undefined;
  };
  return (
    <PathSelect
      label={label}
      value={value}
      none={none}
      groups={{ Folders: folders ? sources.value.folders : [], Images: sources.value.images }}
      placeholder={folders ? "../art/textures" : "../art/sheet.png"}
      validate={pathError}
      onChange={onChange}
    />
  );
}

interface SelectProps extends PathProps, Pick<ChoiceProps, "none"> {
  value: string;
  /** The paths that are offered, under their headings. */
  groups: Record<string, readonly string[]>;
  /** An example of a path that could be typed. */
  placeholder: string;
  validate?(path: string): string | undefined;
}

/** A drop-down list of paths, whose last option lets another be typed. */
export function PathSelect({ label, value, none, placeholder, validate, onChange, ...props }: SelectProps): VNode {
  const typing = useSignal(false);
  if (typing.value) {
    return (
      <TextInput
        label={label}
        value={value}
        placeholder={placeholder}
        onLeave={() => setter(typing)(false)}
        validate={(path) => validate?.(path)}
        onChange={(path) => {
          typing.value = false;
          onChange(path.replaceAll("\\", "/"));
        }}
      />
    );
  }
  const groups = Object.entries(props.groups);
  const isListed = value === "" || groups.some(([, paths]) => paths.includes(value));
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget: { value: path } }) => (path === TYPED ? setter(typing)(true) : onChange(path))}
    >
      {none !== undefined && <option value="">{none}</option>}
      {!isListed && <option value={value}>{value}</option>}
      {groups.map(
        ([group, paths]) =>
          paths.length > 0 && (
            <optgroup key={group} label={group}>
              {paths.map((path) => (
                <option key={path} value={path}>
                  {path}
                </option>
              ))}
            </optgroup>
          ),
      )}
      <option value={TYPED}>Another path…</option>
    </select>
  );
}
