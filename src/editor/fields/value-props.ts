import type { ValueType } from "../../model/entities/fields.ts";
import type { PropertyValue } from "../../model/properties.ts";
import type { PanelProps } from "../app.ts";

/** What the control of any type of field is given. */
export interface ValueProps extends PanelProps {
  label: string;
  type: ValueType;
  /** It suits the type, and is in the type's usual form. */
  value: PropertyValue;
  /** Whether a reference's target can be clicked in the level, which a dialog would cover. */
  canPick?: boolean;
  onChange(value: PropertyValue): void;
}
