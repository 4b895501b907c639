import { MAX_NESTING, MAX_SCENE_NODES } from "../../../../base/limits.ts";
import { nodeName } from "../../../../base/names.ts";
import {
  counted,
  errorIn,
  type Problem,
  ProblemError,
  problemIn,
  problemsOf,
  reasonIn,
} from "../../../../base/problem.ts";
import type { GltfNode } from "../../gltf/read-tree.ts";
import type { Document, Section } from "../document.ts";
import type { Fields } from "../fields.ts";
import { isScene } from "../paths.ts";
import type { Resources } from "../resources.ts";
import type { Value } from "../values.ts";
import { TreeNode } from "./tree-node.ts";

/** Instanced scenes are followed only this deep. */
export const MAX_INSTANCE_DEPTH = 16;

export interface SceneTree {
  /** The scene's own file. */
  document: Document;
  root: TreeNode;
  /** Warnings about the instanced scenes and the nodes that are left out. */
  problems: Problem[];
}

interface TreeOptions {
  /** Whether each instanced model is read. If not, one is read only when a scene puts a node under one of the model's. */
  withModels: boolean;
  maxNodes?: number;
}

export const nodeSectionsOf = ({ sections }: Document): Section[] => sections.filter(({ tag }) => tag === "node");

/** Builds the tree of one scene, with the scenes and the models that it inherits from or instances. */
export class TreeBuilder {
  private readonly resources: Resources;
  private readonly withModels: boolean;
  private readonly maxNodes: number;
  private count = 0;
  private readonly problems = new Map<string, Problem>();
  /** The roots of the models that have not been read yet, with their files. */
  private readonly unopened = new Map<TreeNode, string>();

  constructor(resources: Resources, { withModels, maxNodes = MAX_SCENE_NODES }: TreeOptions) {
    this.resources = resources;
    this.withModels = withModels;
    this.maxNodes = maxNodes;
  }

  /** Throws if the scene's own file cannot be read. */
  async ofScene(file: string): Promise<SceneTree> {
    const document = await this.resources.document(file);
    const root = await this.build(document, []);
    if (this.count > this.maxNodes)
      this.warn(file, `all nodes after the first ${counted(this.maxNodes, "node")} are left out. Split the scene.`);
    return { document, root, problems: [...this.problems.values()] };
  }

  /** Builds the root of a scene or a model. `outer` are the scenes that it lies in. */
  async rootOf(file: string, outer: readonly string[] = []): Promise<TreeNode> {
    if (outer.includes(file) || outer.length > MAX_INSTANCE_DEPTH)
      throw errorIn(file, "broken-reference", "the scene contains itself. Mend it in Godot.");
    if (isScene(file)) return this.build(await this.resources.document(file), outer);
    const root = new TreeNode("", "Node3D");
    this.unopened.set(root, file);
    if (this.withModels) await this.open(root);
    return root;
  }

  private async build(document: Document, outer: readonly string[]): Promise<TreeNode> {
    const { file } = document;
    const [first, ...others] = nodeSectionsOf(document);
    if (!first) throw errorIn(file, "empty-input", "the scene has no node. Give it one in Godot.");
    const root = await this.make(document, first, outer);
    for (const section of others) {
      if (this.count > this.maxNodes) break;
      const { attributes, properties } = section;
      const name = attributes.string("name");
      const parent = await this.parentOf(root, attributes);
      if (["type", "instance", "instance_placeholder"].some((key) => attributes.has(key))) {
        if (parent.lineage().length > MAX_NESTING)
          throw attributes.fault(`nodes are nested more than ${MAX_NESTING} deep`);
        parent.add(await this.make(document, section, outer), Number(attributes.get("index") ?? Infinity));
        continue;
      }
      // This section only changes a node that another scene has made.
      const node = (await this.childOf(parent, name)) ?? withId(parent, attributes.get("unique_id"));
      if (node) node.set(document, properties);
      else if (parent.type === "") parent.add(await this.make(document, section, outer));
      else
        this.warn(
          file,
          `it changes the node "${name}", which is gone from the scene that had it. Save it again from Godot.`,
        );
    }
    return root;
  }

  private async make(
    document: Document,
    { attributes, properties }: Section,
    outer: readonly string[],
  ): Promise<TreeNode> {
    this.count++;
    const name = attributes.string("name");
    const instance = async (): Promise<TreeNode> => {
      const file = await this.resources.fileOf(document, attributes.get("instance") ?? null);
      if (file === undefined) throw attributes.fault("the scene is not a file of its own", "Save it as one.");
      return Object.assign(await this.rootOf(file, [...outer, document.file]), { name, instanceOf: file });
    };
    const made = attributes.has("instance") ? await this.attempt(document.file, instance) : undefined;
    // What was added under a scene that cannot be read is still kept.
    const node = made ?? new TreeNode(name, attributes.string("type", ""));
    node.id = attributes.get("unique_id");
    node.set(document, properties);
    return node;
  }

  /** Godot puts a node whose parent is gone under the root. Within a scene that cannot be read, it stays in that scene. */
  private async parentOf(root: TreeNode, attributes: Fields): Promise<TreeNode> {
    let node = root;
    for (const step of attributes.string("parent", ".").split("/")) {
      const next = step === "." ? node : await this.childOf(node, step);
      if (!next) return withId(node, attributes.packed("parent_id_path", 1).at(-1)) ?? (node.type === "" ? node : root);
      node = next;
    }
    return node;
  }

  private async childOf(parent: TreeNode, name: string): Promise<TreeNode | undefined> {
    const find = (): TreeNode | undefined => parent.children.findLast((child) => child.name === name);
    if (!find()) await this.open(parent);
    return find();
  }

  /** Gives the root of a model its nodes. A kind of model that we cannot read is taken from what Godot made of it. */
  private async open(root: TreeNode): Promise<void> {
    const file = this.unopened.get(root);
    if (file === undefined) return;
    this.unopened.delete(root);
    const nodes = await this.attempt(file, async () =>
      this.resources.models.canRead(file)
        ? (await this.resources.models.nodesOf(file)).map(treeNodeOf)
        : (await this.build(await this.resources.document(file), [file])).children,
    );
    for (const [index, node] of (nodes ?? []).entries()) root.add(node, index);
  }

  private async attempt<T>(file: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.warn(file, `an instanced scene is left out: ${reasonIn(file, problemsOf(error)[0])}`);
      return undefined;
    }
  }

  private warn(file: string, message: string): void {
    const problem = problemIn(file, "warning", "not-imported", message);
    this.problems.set(problem.message, problem);
  }
}

const withId = (top: TreeNode, id: Value | undefined): TreeNode | undefined =>
  id === undefined ? undefined : top.all().find((node) => node.id === id);

function treeNodeOf({ name, transform, surfaces, children }: GltfNode): TreeNode {
  const node = new TreeNode(nodeName(name), surfaces.length > 0 ? "MeshInstance3D" : "Node3D");
  // Godot lists a basis row by row, and then the origin.
  const rows = [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => transform[column][row]));
  node.properties.values.set("transform", [...rows, ...transform[3]]);
  node.surfaces = surfaces;
  for (const child of children) node.add(treeNodeOf(child));
  return node;
}

/** Reads a scene for its GridMaps and tile maps, which no model has. */
export const readLevelTree = (resources: Resources, file: string): Promise<SceneTree> =>
  new TreeBuilder(resources, { withModels: false }).ofScene(file);

/** Makes the error for a scene that has no node of the wanted kind. It comes with the warnings that may say why. */
export function missingNodeError({ document, problems }: SceneTree, kind: string): ProblemError {
  const error = problemIn(
    document.file,
    "error",
    "empty-input",
    `the scene has no ${kind}. Add one in Godot, and paint its cells.`,
  );
  return new ProblemError([error, ...problems]);
}
