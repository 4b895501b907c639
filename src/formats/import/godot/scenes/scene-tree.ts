import { extname } from "pathe";
import { getOrInsert } from "../../../../base/collections.ts";
import { readText } from "../../../../base/files.ts";
import { nodeName } from "../../../../base/names.ts";
import { ignoringProblems } from "../../../../base/problem.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { ModelNode } from "../../gltf/read-tree.ts";
import type { Document } from "../document.ts";
import { Fields, IDENTITY } from "../fields.ts";
import { MAX_INSTANCE_DEPTH, nodesOf } from "../nodes.ts";
import { isModel, isScene } from "../paths.ts";
import type { Resource, Resources } from "../resources.ts";
import type { Value } from "../values.ts";

/** A resource that a property refers to, with the file in which that reference is written. */
export interface ResourceReference {
  document: Document;
  value: Value;
}

export function referenceIn({ document, properties }: Resource, key: string): ResourceReference | undefined {
  const value = properties.get(key);
  return value === undefined ? undefined : { document, value };
}

/** A node as Godot would make it, with what every scene above it sets on it. */
export class TreeNode {
  name: string;
  readonly type: string;
  readonly properties = new Fields("", 0, new Map());
  readonly children: TreeNode[] = [];
  /** The surfaces of a node that comes from a model file. */
  surfaces?: readonly Mesh[];
  private readonly documents = new Map<Value, Document>();

  constructor(name: string, type: string) {
    this.name = name;
    this.type = type;
  }

  set(document: Document, { values }: Fields): void {
    for (const [key, value] of values) {
      this.properties.values.set(key, value);
      this.documents.set(key, document);
    }
  }

  reference(key: string): ResourceReference | undefined {
    const [document, value] = [this.documents.get(key), this.properties.get(key)];
    return document && value !== undefined ? { document, value } : undefined;
  }

  /** Finds a descendant by a path such as `Body/Arm`. The path `.` is the node itself. */
  at(path: string): TreeNode | undefined {
    const [step, ...rest] = path.split("/");
    const next = step === "." ? this : this.children.find(({ name }) => name === step);
    return rest.length > 0 ? next?.at(rest.join("/")) : next;
  }
}

/** A scene is shown with no more nodes than this. Scenes within scenes could otherwise multiply without end. */
const MAX_NODES = 5000;

/** Builds the trees of scenes, with the scenes and models that they instance. What cannot be read is left out. */
export class SceneTrees {
  private readonly resources: Resources;
  private readonly models = new Map<string, Promise<ModelNode[]>>();

  constructor(resources: Resources) {
    this.resources = resources;
  }

  treeOf(file: string): Promise<TreeNode | undefined> {
    return this.instance(file, [], { nodes: MAX_NODES });
  }

  /** Reads a glTF, a Blender or an OBJ file. */
  modelOf(file: string): Promise<ModelNode[]> {
    const { files } = this.resources;
    return getOrInsert(this.models, file, async () => {
      const ending = extname(file).toLowerCase();
      if (ending === ".obj") {
        const { models } = await (await import("../../obj/read.ts")).readObj(files, file);
        const materials = [...new Set(models.flatMap(({ mesh }) => mesh.map(({ material }) => material)))];
        const surfaces = materials.map((own) =>
          models.flatMap(({ mesh }) => mesh.filter((each) => each.material === own)),
        );
        return [{ name: "", transform: IDENTITY, surfaces, children: [] }];
      }
      const bytes = await (ending === ".blend" ? files.exportBlend?.(file) : /^\.gl/.test(ending) && files.read(file));
      return bytes ? (await import("../../gltf/read-tree.ts")).readModelTree(files, file, bytes) : [];
    });
  }

  /** `outer` are the scenes that this one lies in. */
  private async instance(file: string, outer: string[], left: { nodes: number }): Promise<TreeNode | undefined> {
    if (outer.includes(file) || outer.length > MAX_INSTANCE_DEPTH) return undefined;
    if (isModel(file)) return this.modelTree(file);
    if (!isScene(file)) return undefined;
    const document = await this.resources.document(file);
    let root: TreeNode | undefined;
    for (const { name, type, attributes, properties } of nodesOf(document)) {
      if (left.nodes-- <= 0) break;
      const parent = root?.at(attributes.string("parent", "."));
      let node = type ? new TreeNode(name, type) : parent?.at(name);
      if (attributes.has("instance")) {
        const other = await ignoringProblems(this.resources.fileOf(document, attributes.get("instance") ?? null));
        const made = other && (await ignoringProblems(this.instance(other, [...outer, file], left)));
        // What was added under a scene that cannot be read is still shown.
        node = Object.assign(made || new TreeNode(name, "Node3D"), { name });
      }
      node?.set(document, properties);
      if (node && parent && !parent.children.includes(node)) parent.children.push(node);
      root ??= node;
    }
    return root;
  }

  private async modelTree(file: string): Promise<TreeNode> {
    const settings = await ignoringProblems(readText(this.resources.files, `${file}.import`));
    const scale = Number(/^nodes\/root_scale=([\d.e-]+)/m.exec(settings ?? "")?.[1] ?? 1);
    const convert = ({ name, transform, surfaces, children }: ModelNode, factor: number): TreeNode => {
      const node = new TreeNode(nodeName(name), "MeshInstance3D");
      // Godot lists a basis row by row, and then the origin.
      const rows = [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => transform[column][row]));
      node.properties.values.set(
        "transform",
        [...rows, ...transform[3]].map((part) => part * factor),
      );
      node.surfaces = surfaces;
      node.children.push(...children.map((child) => convert(child, 1)));
      return node;
    };
    const root = new TreeNode("", "Node3D");
    root.children.push(...(await this.modelOf(file)).map((node) => convert(node, scale)));
    return root;
  }
}
