import { getOrInsert } from "../../../base/collections.ts";
import type { Files } from "../../../base/files.ts";
import { errorIn } from "../../../base/problem.ts";
import { type Document, readDocument, readImportSettings, type Section } from "./document.ts";
import type { Fields } from "./fields.ts";
import { GamePaths } from "./game-paths.ts";
import { ImportedModels } from "./meshes/imported-models.ts";
import { isModel } from "./paths.ts";
import { Constructed, type Value } from "./values.ts";

export interface Resource {
  type: string;
  properties: Fields;
  /** The file in which the resource's own references are looked up. */
  document: Document;
}

/** Follows references among Godot's files, text or binary. Each file is parsed once, and each resource is one object. */
export class Resources {
  readonly files: Files;
  readonly models: ImportedModels;
  private readonly documents = new Map<string, Promise<Document>>();
  private readonly resources = new Map<Section, Resource>();
  readonly paths: GamePaths;

  /** Without `paths`, a file's references are looked up in its own Godot project alone. */
  constructor(files: Files, paths = new GamePaths(files, undefined, [])) {
    this.files = files;
    this.models = new ImportedModels(files);
    this.paths = paths;
  }

  /** The document of a model file is the one that Godot made when it imported the model. */
  document(path: string): Promise<Document> {
    return getOrInsert(this.documents, path, async () =>
      readDocument(this.files, isModel(path) ? await this.importedFileOf(path) : path),
    );
  }

  /** Opens the main resource of a file. */
  async open(path: string): Promise<Resource> {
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
    const [file, [, id]] = [await this.find(document, section), pathOf(section)];
    if (id === undefined) return this.open(file);
    return this.follow(await this.document(file), new Constructed("SubResource", [id]));
  }

  /** Returns the file that a reference names, in any format, or undefined for a resource that lies within a file. */
  async fileOf(document: Document, reference: Value): Promise<string | undefined> {
    const section = sectionOf(document, reference);
    return section.tag === "ext_resource" && pathOf(section).length === 1 ? this.find(document, section) : undefined;
  }

  private async find({ file }: Document, section: Section): Promise<string> {
    const [path] = pathOf(section);
    const found = await this.paths.findResource(file, path, section.attributes.string("uid", "") || undefined);
    if (found) return found;
    throw errorIn(file, "missing-file", `${path} is not there. Keep the file in its Godot project.`);
  }

  private async importedFileOf(model: string): Promise<string> {
    const path = (await readImportSettings(this.files, model)).get("path");
    const found = typeof path === "string" && (await this.paths.find(model, path));
    if (found) return found;
    throw errorIn(model, "unsupported-format", "Godot has not imported it yet. Open its project in Godot once.");
  }

  private resourceOf(document: Document, section: Section, { attributes }: Section): Resource {
    const { properties } = section;
    return getOrInsert(this.resources, section, () => ({ type: attributes.string("type"), properties, document }));
  }
}

/** A path such as `res://tiles.glb::ArrayMesh_1` names a resource within a file. */
const pathOf = ({ attributes }: Section): string[] => attributes.string("path").split("::");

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
