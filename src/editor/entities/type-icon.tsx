import {
  Box,
  DoorOpen,
  Lightbulb,
  type LucideIcon,
  MapPin,
  Route,
  SquareDashed,
  TriangleAlert,
  Volume2,
} from "lucide-preact";
import type { VNode } from "preact";
import type { BuiltInType } from "../../model/entities/fields.ts";
import type { EntityDefinition } from "../../resolve/entities/definitions.ts";
import type { PanelProps } from "../app.ts";

export const TYPE_ICONS: Record<BuiltInType, LucideIcon> = {
  marker: MapPin,
  light: Lightbulb,
  trigger: SquareDashed,
  path: Route,
  sound: Volume2,
  door: DoorOpen,
};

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
