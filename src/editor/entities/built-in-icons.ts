import { DoorOpen, Lightbulb, type LucideIcon, MapPin, Route, SquareDashed, Volume2 } from "lucide-preact";
import type { BuiltInType } from "../../model/entities/fields.ts";

export const TYPE_ICONS: Record<BuiltInType, LucideIcon> = {
  marker: MapPin,
  light: Lightbulb,
  trigger: SquareDashed,
  path: Route,
  sound: Volume2,
  door: DoorOpen,
};
