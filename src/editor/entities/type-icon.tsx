import { Box, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import type { EntityDefinition } from "../../resolve/entities/definitions.ts";
import type { PanelProps } from "../app.ts";
import { TYPE_ICONS } from "./built-in-icons.ts";

/** A picture of a type's scene, or else its icon in its colour. A type that the project lacks gets a warning sign. */
export function TypeIcon({ app, definition }: PanelProps & { definition: EntityDefinition | undefined }): VNode {
  const picture = definition && app.mode.entityThumbnail?.(app, definition);
  if (picture) return <img class="type-icon" src={picture} alt="" draggable={false} />;
  const Icon = definition ? (definition.scene ? Box : TYPE_ICONS[definition.base]) : TriangleAlert;
  return (
    <i class="type-icon">
      <Icon color={definition?.color ?? "var(--error)"} aria-hidden="true" />
    </i>
  );
}
