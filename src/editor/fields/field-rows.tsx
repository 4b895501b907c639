import { Undo2, X } from "lucide-preact";
import { Fragment, type VNode } from "preact";
import { defaultValue, readValue, wantedBy } from "../../model/entities/field-values.ts";
import type { FieldDefinition } from "../../model/entities/fields.ts";
import type { Properties, PropertyValue } from "../../model/properties.ts";
import { type FieldList, fieldNamed, givenValue, storedValue } from "../../resolve/entities/definitions.ts";
import type { PanelProps } from "../app.ts";
import { Choice, IconButton } from "../ui/controls.tsx";
import { PropertyFields } from "../ui/property-fields.tsx";
import { ValueInput } from "./value-input.tsx";

export interface FieldRowsProps extends PanelProps {
  list: FieldList;
  /** The own values of each thing that is being edited. The first one's are shown. */
  given: readonly (Properties | undefined)[];
  /** Values that take the place of the defaults, as a part's rule gives them. */
  inherited?: Properties;
  canPick?: boolean;
  /** With no value, the field goes back to its default. */
  onChange(name: string, value: PropertyValue | undefined): void;
  /** Moves the values of a name that is no field to one that is. */
  onRename?(from: string, to: string): void;
  /** With this, values that belong to no field can be added and named freely. It is given all of those. */
  onOthers?(others: Properties): void;
}

/** These types need the whole width of the panel. */
const WIDE = ["long-text", "list", "points", "vector", "entity"];

/** A row for each field, under its group's heading. Values that have lost their field come first, where they are seen. */
export function FieldRows(props: FieldRowsProps): VNode {
  const { list, given, inherited, onOthers } = props;
  const groups = [...new Set([undefined, ...list.fields.map(({ group }) => group)])];
  const names = new Set([inherited, ...given].flatMap((fields) => Object.keys(fields ?? {})));
  const others = onOthers ? [] : [...names].filter((name) => !fieldNamed(list, name));
  return (
    <div class="fields">
      {others.map((name) => (
        <OtherValue key={name} {...props} name={name} />
      ))}
      {groups.map((group) => (
        <Fragment key={group}>
          {group !== undefined && <h3>{group}</h3>}
          {list.fields
            .filter((field) => field.group === group)
            .map((field) => (
              <FieldRow key={field.name} {...props} field={field} />
            ))}
        </Fragment>
      ))}
      {onOthers && (
        <PropertyFields
          own={withoutFields(list, given[0])}
          inherited={withoutFields(list, inherited)}
          reserved={list.fields.map(({ name }) => name)}
          onChange={onOthers}
        />
      )}
    </div>
  );
}

const withoutFields = (list: FieldList, values: Properties = {}): Properties =>
  Object.fromEntries(Object.entries(values).filter(([name]) => !fieldNamed(list, name)));

const ownValue = (fields: Properties | undefined, name: string): PropertyValue | undefined =>
  fields && Object.hasOwn(fields, name) ? fields[name] : undefined;

function FieldRow(props: FieldRowsProps & { field: FieldDefinition }): VNode {
  const { app, list, given, inherited, field, canPick, onChange } = props;
  const { name, doc } = field;
  const usual = givenValue(list, inherited, name) ?? defaultValue(field, list.levelKind);
  const values = given.map((fields) => givenValue(list, fields, name) ?? usual);
  const differs = new Set(values.map((value) => JSON.stringify(value))).size > 1;
  const isSet = given.some((fields) => ownValue(fields, name) !== undefined);
  const unfit = givenValue(list, given[0], name) === undefined ? ownValue(given[0], name) : undefined;
  return (
    <div class={`field ${WIDE.includes(field.type) ? "wide" : ""} ${isSet ? "set" : ""}`}>
      <span title={name}>{name}</span>
      <div>
        <ValueInput
          {...{ app, canPick }}
          label={name}
          type={field}
          value={values[0]}
          onChange={(value) => onChange(name, storedValue(list, field, value) ?? undefined)}
        />
      </div>
      {isSet && (
        <IconButton
          label={`Reset ${name}`}
          tip="Use the default"
          icon={Undo2}
          onClick={() => onChange(name, undefined)}
        />
      )}
      {differs && <small>The selected entities differ in this.</small>}
      {unfit !== undefined && (
        <small class="warning">
          It was given {JSON.stringify(unfit)}, but must be {wantedBy(field, list.levelKind)}.
        </small>
      )}
      {doc && <small>{doc}</small>}
    </div>
  );
}

/** A value that has no field, perhaps because the script's variable was renamed. It stays until the person decides. */
function OtherValue(props: FieldRowsProps & { name: string }): VNode {
  const { app, list, given, inherited, name, onChange, onRename } = props;
  const own = given.map((fields) => ownValue(fields, name)).find((value) => value !== undefined);
  const value = own ?? ownValue(inherited, name) ?? null;
  const suitable = list.fields.filter((field) => readValue(field, value, list.levelKind) !== undefined);
  const isUnknown = list.otherNames !== undefined && !list.otherNames.includes(name);
  return (
    <div class="field set">
      <span title={name} class={isUnknown ? "warning" : ""}>
        {name}
      </span>
      <div>
        <ValueInput
          app={app}
          label={name}
          type={{ type: typeof value === "string" ? "text" : "any" }}
          value={value}
          onChange={(next) => onChange(name, next)}
        />
      </div>
      {own !== undefined && (
        <IconButton label={`Remove ${name}`} tip="Remove" icon={X} onClick={() => onChange(name, undefined)} />
      )}
      {isUnknown && (
        <small class="warning">
          There is no such field.
          {onRename && suitable.length > 0 && (
            <Choice
              label={`Move the values of ${name}`}
              value=""
              options={[["", "Move its values to…"], ...suitable.map((field) => field.name)]}
              onChange={(to) => onRename(name, to)}
            />
          )}
        </small>
      )}
    </div>
  );
}
