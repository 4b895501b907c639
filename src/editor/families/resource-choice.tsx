import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { RES } from "../../formats/import/godot/paths.ts";
import type { MaterialListing } from "../../protocol/packed-material.ts";
import { PathSelect } from "../server/path-field.tsx";
import { ask } from "../server/requests.ts";
import { setter } from "../ui/controls.tsx";

/** The game's materials. They are listed again whenever the person comes back from another window, such as Godot's. */
export function useMaterialListing(): MaterialListing | undefined {
  const listing = useSignal<MaterialListing | undefined>(undefined);
  useEffect(() => {
    // With no list, a path can still be typed.
    const refresh = (): void => void ask<MaterialListing>("materials").then(setter(listing), () => undefined);
    refresh();
    window.addEventListener("focus", refresh);
    return () => window.removeEventListener("focus", refresh);
  }, [listing]);
  return listing.value;
}

interface ResourceChoiceProps {
  label: string;
  value: string | undefined;
  paths?: readonly string[];
  /** The wording of the option for no file. */
  none: string;
  onChange(path: string | undefined): void;
}

/** Chooses one of the game's resources, or takes any path that is typed. */
export function ResourceChoice({ label, value = "", paths = [], none, onChange }: ResourceChoiceProps): VNode {
  return (
    <PathSelect
      label={label}
      value={value}
      none={none}
      groups={{
        "In the game": paths.filter((path) => path.startsWith(RES)),
        "In the project": paths.filter((path) => !path.startsWith(RES)),
      }}
      placeholder={`${RES}folder/file.tres`}
      onChange={(path) => onChange(path || undefined)}
    />
  );
}
