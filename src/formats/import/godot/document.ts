import { type Files, readText } from "../../../base/files.ts";
import { errorIn, ignoringProblems } from "../../../base/problem.ts";
import { binaryAsText } from "./binary/as-text.ts";
import { isBinaryResource } from "./binary/header.ts";
import { Fields } from "./fields.ts";
import { isTextResource } from "./paths.ts";
import { type Dictionary, ValueReader } from "./values.ts";

/** A section is a `[tag attribute=value]` heading with the `property = value` lines under it. */
export interface Section {
  tag: string;
  attributes: Fields;
  properties: Fields;
}

/** A scene or a resource file. A binary one has the sections that it would have as a `.tscn` or `.tres` file. */
export interface Document {
  file: string;
  /** The major version of the Godot that wrote it. */
  godot: 3 | 4;
  /** The first section's tag is `gd_scene` or `gd_resource`. */
  sections: Section[];
}

const GODOT_BY_FORMAT: Record<number, Document["godot"] | undefined> = { 2: 3, 3: 4, 4: 4 };
const HEADER = /\[(?=gd_(?:scene|resource)\b)/y;
const NAME = /\w+/y;
const PROPERTY = /[^\s="]+/y;

/** Reads a scene or a resource file as text. A binary one is written as the text that means the same. */
export async function readResourceText(
  files: Pick<Files, "read">,
  file: string,
): Promise<{ text: string; isBinary: boolean }> {
  const bytes = await files.read(file);
  if (isBinaryResource(bytes)) return { text: binaryAsText(file, bytes), isBinary: true };
  if (isTextResource(file)) return { text: await readText({ read: async () => bytes }, file), isBinary: false };
  throw errorIn(file, "unsupported-format", "this is not a resource or a scene that Godot saved. Save it from Godot.");
}

/** Reads a scene or a resource file, whether it is text or binary. */
export async function readDocument(files: Pick<Files, "read">, file: string): Promise<Document> {
  const { text, isBinary } = await readResourceText(files, file);
  return parseDocument(file, text, !isBinary);
}

/**
 * Parses Godot's text format, as Godot 3 and 4 write it. Any fault is a `ProblemError`. Those that are found later give
 * their line too, unless `hasLines` is false.
 */
export function parseDocument(file: string, text: string, hasLines = true): Document {
  const reader = new ValueReader(file, text);
  if (!reader.match(HEADER)) {
    const fault = "expected [gd_scene] or [gd_resource]. Save it from Godot as a .tscn or .tres file.";
    throw errorIn(file, "damaged-file", `line ${reader.line}: ${fault}`);
  }
  const sections: Section[] = [];
  do sections.push(readSection(file, reader, hasLines ? reader.line : 0));
  while (reader.skip("["));

  const { attributes } = sections[0];
  const format = attributes.number("format");
  const godot = GODOT_BY_FORMAT[format];
  if (!godot) throw attributes.fault(`format ${format} is not known`, "Save the file from Godot 3 or 4.");
  return { file, godot, sections };
}

/** Reads the `.import` file beside a file, with all its sections as one. One that is missing or damaged sets nothing. */
export async function readImportSettings(files: Pick<Files, "read">, file: string): Promise<Fields> {
  const path = `${file}.import`;
  const read = async (): Promise<Section[]> => {
    const reader = new ValueReader(path, await readText(files, path));
    const sections: Section[] = [];
    while (reader.skip("[")) sections.push(readSection(path, reader, 0));
    return sections;
  };
  const sections = (await ignoringProblems(read())) ?? [];
  return new Fields(path, 0, new Map(sections.flatMap(({ properties }) => [...properties.values])));
}

/** Reads a section whose opening bracket has already been consumed. */
function readSection(file: string, reader: ValueReader, line: number): Section {
  const tag = reader.match(NAME);
  if (tag === undefined) throw reader.expected("a section's name");
  const assignments = (name: RegExp, more: () => boolean): Fields => {
    const values: Dictionary = new Map();
    while (more()) {
      const key = reader.skip('"') ? reader.restOfString() : reader.match(name);
      if (key === undefined) throw reader.expected("a name");
      reader.expect("=");
      values.set(key, reader.value());
    }
    return new Fields(file, line, values);
  };
  const attributes = assignments(NAME, () => !reader.skip("]"));
  const properties = assignments(PROPERTY, () => !["[", ""].includes(reader.peek()));
  return { tag, attributes, properties };
}
