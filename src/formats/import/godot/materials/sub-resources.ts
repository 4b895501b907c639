import { errorIn } from "../../../../base/problem.ts";
import { quote, section } from "../../../export/godot/text.ts";
import { type Document, parseDocument, type Section } from "../document.ts";
import type { Fields } from "../fields.ts";
import { Constructed, type Value } from "../values.ts";

const TAGS: Record<string, string | undefined> = { SubResource: "sub_resource", ExtResource: "ext_resource" };

const idOf = ({ attributes }: Section): string => String(attributes.get("id"));

function referencesIn(value: Value): Constructed[] {
  if (value instanceof Constructed) return Object.hasOwn(TAGS, value.type) ? [value] : value.args.flatMap(referencesIn);
  if (value instanceof Map) return [...value].flat().flatMap(referencesIn);
  return Array.isArray(value) ? value.flatMap(referencesIn) : [];
}

/** Returns the id of the sub-resource that has these properties, or nothing for a file's main resource. */
export function subResourceId({ sections }: Document, properties: Fields): string | undefined {
  const found = sections.find((each) => each.tag === "sub_resource" && each.properties === properties);
  return found && idOf(found);
}

/** Lists the sub-resources and the external resources that a resource needs, at any depth within its document. */
export function sectionsNeededBy({ sections }: Document, properties: Fields): Map<Section, Constructed> {
  const needed = new Map<Section, Constructed>();
  const visit = ({ values }: Fields): void => {
    for (const reference of referencesIn(values)) {
      const found = sections.find((each) => each.tag === TAGS[reference.type] && idOf(each) === `${reference.args[0]}`);
      if (!found || needed.has(found)) continue;
      needed.set(found, reference);
      visit(found.properties);
    }
  };
  visit(properties);
  return needed;
}

/**
 * Cuts a sub-resource out of a document's text, with all that it needs, as the text of a `.tres` file. Godot cannot refer
 * to a resource within another file. The values are copied as they are written.
 */
export function subResourceText(file: string, text: string, id: string): string {
  const document = parseDocument(file, text);
  const { sections } = document;
  const main = sections.find((each) => each.tag === "sub_resource" && idOf(each) === id);
  if (!main) throw errorIn(file, "broken-reference", `there is no [sub_resource] with the id ${id}. Save it again.`);
  const lines = text.split(/\r?\n/);
  const textOf = (one: Section, skipped = 0): string => {
    const next = sections[sections.indexOf(one) + 1]?.properties.line ?? Infinity;
    return lines
      .slice(one.properties.line - 1 + skipped, next - 1)
      .join("\n")
      .trim();
  };
  const needed = sectionsNeededBy(document, main.properties);
  const format = String(sections[0].attributes.number("format"));
  return `${[
    section("gd_resource", { type: quote(main.attributes.string("type")), format }),
    ...sections.filter((each) => each !== main && needed.has(each)).map((each) => textOf(each)),
    `[resource]\n${textOf(main, 1)}`,
  ].join("\n\n")}\n`;
}
