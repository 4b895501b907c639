import { type NodeProperties, quote, section } from "../../../export/godot/text.ts";
import { readHeader } from "./header.ts";
import { propertyName, SceneBundle } from "./packed-scene.ts";
import { type StoredValue, textOf, VariantReader } from "./variants.ts";

/** The number of the text format that each Godot writes. Format 4 may hold bytes as base64. */
const TEXT_FORMAT = { 3: "2", 4: "4" };

const quoted = (text: string | undefined): string | undefined => text && quote(text);

/** A binary file says of each resource that it has no script. A text file leaves that out. */
function propertiesText(properties: Map<string, StoredValue>): NodeProperties {
  const kept = [...properties].filter(([name, value]) => name !== "script" || value !== "null");
  return Object.fromEntries(kept.map(([name, value]) => [propertyName(name), textOf(value)]));
}

/**
 * Writes a binary resource or scene of Godot 3 or 4 as the `.tres` or `.tscn` file that means the same. All else reads
 * that text, and a copy is made of it.
 */
export function binaryAsText(file: string, bytes: Uint8Array): string {
  const header = readHeader(file, bytes);
  const { reader, godot, type, uid, scriptClass, externals, internals } = header;
  const variants = new VariantReader(header);
  let end = reader.at;
  const resources = internals.map(({ id, offset }) => {
    if (offset < end) throw reader.fault("its resources overlap");
    reader.at = offset;
    const resource = { id, type: reader.string(), properties: variants.properties() };
    end = reader.at;
    return resource;
  });
  const main = resources.pop();
  if (!main) throw reader.fault("the file holds no resource");
  const isScene = type === "PackedScene";
  const heading = { format: TEXT_FORMAT[godot], uid: quoted(uid) };
  const sections = [
    isScene
      ? section("gd_scene", heading)
      : section("gd_resource", { type: quote(type), script_class: quoted(scriptClass), ...heading }),
    ...externals.map(({ type, uid, path }, index) =>
      section("ext_resource", { type: quote(type), uid: quoted(uid), path: quote(path), id: `"${index + 1}"` }),
    ),
    ...resources.map(({ type, id, properties }) =>
      section("sub_resource", { type: quote(type), id: quote(id) }, propertiesText(properties)),
    ),
    ...(isScene
      ? new SceneBundle(reader, main.properties.get("_bundled")).sections()
      : [section("resource", {}, propertiesText(main.properties))]),
  ];
  return `${sections.join("\n\n")}\n`;
}
