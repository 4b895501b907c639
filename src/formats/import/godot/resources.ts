import { extname } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { type Files, readText } from "../../../base/files.ts";
import { errorIn } from "../../../base/problem.ts";
import { type Document, parseDocument, type Section } from "./document.ts";
import type { Fields } from "./fields.ts";
import { locate } from "./paths.ts";
import { Constructed, type Value } from "./values.ts";

export interface Resource {
  type: string;
  properties: Fields;
  /** The file in which the resource's own references are looked up. */
  document: Document;
}

const TEXT_ENDINGS = [".tres", ".tscn", ".escn"];
/** What to do about a binary file, by what it is wanted for. */
const BINARY_ADVICE = {
  meshes: "In Godot, save it as a .tres file and use that, or export the tiles as glTF.",
  "tile maps": "In Godot, save it as a .tres file and use that.",
};

/** Finds the file for a path or a uid that is written in the file `from`. */
type FindFile = (from: string, path: string) => Promise<string | undefined>;

/** Follows references among Godot's text files. Each file is parsed once, and each resource is one object. */
export class Resources {
  readonly files: Files;
  private readonly documents = new Map<string, Promise<Document>>();
  private readonly resources = new Map<Section, Resource>();
  private readonly binaryAdvice: string;
  private readonly locate: FindFile;

  constructor(
    files: Files,
    wantedFor: keyof typeof BINARY_ADVICE = "meshes",
    find: FindFile = (from, path) => locate(files, from, path),
  ) {
    this.locate = find;
    this.binaryAdvice = BINARY_ADVICE[wantedFor];
    this.files = files;
  }

  document(path: string): Promise<Document> {
    return getOrInsert(this.documents, path, async () => parseDocument(path, await readText(this.files, path)));
  }

  /** Opens the main resource of a `.tres` file. */
  async open(path: string): Promise<Resource> {
    if (!isText(path))
      throw errorIn(path, "unsupported-format", `Tilewright does not read Godot's binary files. ${this.binaryAdvice}`);
    const document = await this.document(path);
    const main = document.sections.find(({ tag }) => tag === "resource");
    if (!main)
      throw errorIn(
        path,
        "damaged-file",
        "there is no [resource] section. Save the resource from Godot as a .tres file.",
      );
    return this.resourceOf(document, main, document.sections[0]);
  }

  /** Returns the resource that a `SubResource(…)` or an `ExtResource(…)` refers to. */
  async follow(document: Document, reference: Value): Promise<Resource> {
    const section = sectionOf(document, reference);
    if (section.tag === "sub_resource") return this.resourceOf(document, section, section);
    const path = section.attributes.string("path");
    if (!isText(path))
      throw errorIn(
        document.file,
        "unsupported-format",
        `it is in a binary ${extname(path)} file. ${this.binaryAdvice}`,
      );
    return this.open(await this.find(document, section));
  }

  /** Returns the file that a reference names, in any format, or undefined for a resource within the document. */
  async fileOf(document: Document, reference: Value): Promise<string | undefined> {
    const section = sectionOf(document, reference);
    return section.tag === "ext_resource" ? this.find(document, section) : undefined;
  }

  private async find({ file }: Document, { attributes }: Section): Promise<string> {
    const path = attributes.string("path");
    // A file that was moved outside Godot's editor is still found by its uid.
    const uid = attributes.string("uid", "");
    const found = (await this.locate(file, path)) ?? (uid && (await this.locate(file, uid)));
    if (!found) throw attributes.fault(`${path} is not there`, "Keep the file in its Godot project.");
    return found;
  }

  private resourceOf(document: Document, section: Section, { attributes }: Section): Resource {
    const { properties } = section;
    return getOrInsert(this.resources, section, () => ({ type: attributes.string("type"), properties, document }));
  }
}

const isText = (path: string): boolean => TEXT_ENDINGS.includes(extname(path).toLowerCase());

const TAGS = new Map([
  ["SubResource", "sub_resource"],
  ["ExtResource", "ext_resource"],
]);

function sectionOf({ file, sections }: Document, reference: Value): Section {
  const advice = "Save the file again from Godot.";
  if (!(reference instanceof Constructed && TAGS.has(reference.type))) {
    throw errorIn(file, "damaged-file", `a value stands where a SubResource or an ExtResource should. ${advice}`);
  }
  // An id is a number in Godot 3 and a string in Godot 4, and a converted file may have both.
  const [tag, id] = [TAGS.get(reference.type), String(reference.args[0])];
  const section = sections.find((each) => each.tag === tag && String(each.attributes.get("id")) === id);
  if (!section) throw errorIn(file, "broken-reference", `there is no [${tag}] with the id ${id}. ${advice}`);
  return section;
}
