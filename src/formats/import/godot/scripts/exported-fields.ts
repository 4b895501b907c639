import { withoutUndefined } from "../../../../base/collections.ts";
import { ignoringProblems } from "../../../../base/problem.ts";
import type { FieldDefinition, FieldType, ValueType } from "../../../../model/entities/fields.ts";
import type { LevelKind } from "../../../../model/level.ts";
import { type ScriptType, sizeOfVector } from "./constants.ts";
import type { Annotation, Member, ScriptClass } from "./declarations.ts";
import { endingsOfResource, isNodeClass, VALUE_TYPES } from "./engine-classes.ts";
import { withDefault } from "./field-defaults.ts";
import { type Hint, hintOf } from "./hints.ts";
import type { Scripts } from "./scripts.ts";

const SIMPLE_TYPES = new Map<string, FieldType>([
  ["bool", "bool"],
  ["int", "int"],
  ["float", "float"],
  ["String", "text"],
  ["StringName", "text"],
  ["Color", "color"],
  ["NodePath", "entity"],
]);

/** Godot's inspector shows the variables with any other annotation that starts with `export`. */
const NOT_SHOWN = /^export_(category|group|subgroup|storage|tool_button)$/;

/** Turns the `@export` variables of one class into fields, in their order. `kind` is that of the node that has it. */
export async function exportedFields(
  scripts: Scripts,
  script: ScriptClass,
  kind: LevelKind | undefined,
): Promise<FieldDefinition[]> {
  const reader = new FieldReader(scripts, script, kind);
  const fields: FieldDefinition[] = [];
  for (const variable of script.variables) {
    const field = await reader.next(variable);
    if (field) fields.push(field);
  }
  return fields;
}

const HEADINGS = ["export_category", "export_group", "export_subgroup"];

class FieldReader {
  private readonly scripts: Scripts;
  private readonly script: ScriptClass;
  private readonly kind: LevelKind | undefined;
  /** The name and the prefix of the category, the group and the subgroup that the next variable is under. */
  private headings: (string[] | undefined)[] = [];

  constructor(scripts: Scripts, script: ScriptClass, kind: LevelKind | undefined) {
    this.scripts = scripts;
    this.script = script;
    this.kind = kind;
  }

  async next(variable: Member): Promise<FieldDefinition | undefined> {
    const { name, annotations } = variable;
    for (const annotation of annotations) {
      const depth = HEADINGS.indexOf(annotation.name);
      if (depth >= 0)
        this.headings = Object.assign(this.headings.slice(0, depth), { [depth]: await this.args(annotation) });
    }
    const annotation = annotations.find((each) => each.name.startsWith("export") && !NOT_SHOWN.test(each.name));
    const hint = annotation && (await this.hint(annotation));
    if (!hint) return undefined;
    const meaning = await this.scripts.meaningOf(variable, this.script);
    const isUntyped = meaning.type.name === "Variant" && hint.implies !== undefined;
    const type = await this.valueType(isUntyped ? { name: hint.implies as string } : meaning.type, hint);
    const doc = [docText(variable.doc), hint.note, type.godotType?.startsWith("Rect2") && "Its x, y, width and height."]
      .filter(Boolean)
      .join(" ");
    const field = { name, ...type, ...withoutUndefined({ group: this.groupOf(name), doc: doc || undefined }) };
    const startsEmpty = variable.value.length === 0 && !isUntyped && type.type === "enum";
    return withDefault(field, startsEmpty ? (type.values ? 0 : "") : meaning.value);
  }

  /** A group with a prefix ends at the first variable that does not start with it. */
  private groupOf(variable: string): string | undefined {
    const ended = this.headings.findIndex((heading) => !variable.startsWith(heading?.[1] ?? ""));
    if (ended >= 0) this.headings.length = ended;
    const [category, ...groups] = Array.from(this.headings, (heading) => heading?.[0]);
    return groups.filter(Boolean).join(" / ") || category || undefined;
  }

  private async args({ args }: Annotation): Promise<string[]> {
    const texts: string[] = [];
    for (const arg of args) texts.push(String((await this.scripts.evaluate(arg, this.script)).value ?? ""));
    return texts;
  }

  /** Returns nothing for a custom export that the inspector does not show. */
  private async hint(annotation: Annotation): Promise<Hint | undefined> {
    const { name, args } = annotation;
    if (name !== "export_custom") return hintOf(name.slice("export_".length), await this.args(annotation));
    const [hint = [], text = [], usage] = args;
    if (usage && !usage.some((token) => /^PROPERTY_USAGE_(DEFAULT|EDITOR)$/.test(token.text))) return undefined;
    const [list] = await this.args({ name, args: [text] });
    const items = list.split(",").map((item) => item.trim());
    return hintOf(hint.at(0)?.text.replace("PROPERTY_HINT_", "").toLowerCase() ?? "", items);
  }

  private async valueType(type: ScriptType, hint: Hint): Promise<ValueType> {
    const { name: godotType } = type;
    const packed = /^Packed(Vector\d|\D+?)\d*Array$/.exec(godotType)?.[1];
    const size = sizeOfVector(packed ?? "");
    if (size === 2 ? this.kind === "2d" : size === 3 && this.kind === "3d") return { type: "points", size, godotType };
    const item = packed ? { name: PACKED_ITEMS[packed] ?? packed } : type.item;
    if (item || godotType === "Array") {
      const of = await this.valueType(item ?? { name: hint.implies ?? "Variant" }, hint);
      if (packed === "Byte") Object.assign(of, { min: 0, max: 255 });
      return { type: "list", of, godotType: type.item ? `Array[${of.godotType}]` : godotType };
    }
    const single = await this.singleType(type);
    return hint.narrow && single.type !== "any" ? hint.narrow(single) : single;
  }

  private async singleType({ name, members, script }: ScriptType): Promise<ValueType> {
    if (members?.size)
      return { type: "enum", options: [...members.keys()], values: [...members.values()], godotType: name };
    const size = sizeOfVector(name);
    if (size) return { type: "vector", size, ...(name.endsWith("i") && { whole: true }), godotType: name };
    if (!script && VALUE_TYPES.includes(name.split("[")[0]))
      return { type: SIMPLE_TYPES.get(name) ?? "any", godotType: name };
    // Godot exports no objects but nodes and resources.
    const engineClass = script ? (await ignoringProblems(this.scripts.lineageOf(script)))?.engineClass : name;
    if (engineClass === undefined) return { type: "any", godotType: name };
    const godotType = (!script?.outer && script?.name) || engineClass;
    if (isNodeClass(engineClass)) return { type: "entity", godotType, godotClass: "node" };
    const endings = endingsOfResource(script ? "" : name);
    return { type: "file", ...(endings && { endings }), godotType, godotClass: "resource" };
  }
}

const PACKED_ITEMS: Record<string, string | undefined> = { Byte: "int", Int: "int", Float: "float" };

/** Joins the lines of a doc comment, and takes out its BBCode. */
function docText(lines: readonly string[]): string {
  return lines
    .filter((line) => !/^@(tutorial|experimental|deprecated)\b/.test(line))
    .join(" ")
    .replace(/\[br\]/g, " ")
    .replace(/\[\/?(b|i|u|s|code|codeblock|kbd|center|color|url)(=[^\]]*)?\]/g, "")
    .replace(/\[(?:(?:member|method|signal|constant|enum|param) )([\w.]+)\]|\[([A-Z]\w+)\]/g, "$1$2")
    .replace(/\s+/g, " ")
    .trim();
}
