import type { Affine } from "../../../../assets/kits/tile-model.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { within } from "../../affine.ts";
import type { Document } from "../document.ts";
import { Fields, IDENTITY } from "../fields.ts";
import type { Resource } from "../resources.ts";
import { isNodeClass, kindOfNode } from "../scripts/engine-classes.ts";
import type { Value } from "../values.ts";
import { transform3D } from "./node-transforms.ts";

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
  /** It is empty for a node that comes from a scene that cannot be read. */
  readonly type: string;
  /** A fault in these is reported at the last section that set any. */
  properties = new Fields("", 0, new Map());
  parent: TreeNode | undefined;
  readonly children: TreeNode[] = [];
  /** The scene or the model that this node is the root of, if it is an instance of one. */
  instanceOf?: string;
  /** The number by which Godot 4.6 and later find the node after it was renamed. */
  id?: Value;
  /** The surfaces of a node that comes from a model file. */
  surfaces?: readonly Mesh[];
  private readonly documents = new Map<Value, Document>();

  constructor(name: string, type: string) {
    this.name = name;
    this.type = type;
  }

  set(document: Document, { file, line, values }: Fields): void {
    this.properties = new Fields(file, line, new Map([...this.properties.values, ...values]));
    for (const key of values.keys()) this.documents.set(key, document);
  }

  /** Adds a child, by default as the last one. */
  add(child: TreeNode, index = this.children.length): void {
    child.parent = this;
    this.children.splice(index, 0, child);
  }

  /** The file that last set a property. */
  documentOf(key: string): Document | undefined {
    return this.documents.get(key);
  }

  reference(key: string): ResourceReference | undefined {
    const [document, value] = [this.documents.get(key), this.properties.get(key)];
    return document && value !== undefined ? { document, value } : undefined;
  }

  /** Lists this node and all those below it, each before its children. */
  all(): TreeNode[] {
    const [all, waiting]: TreeNode[][] = [[], [this]];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      all.push(node);
      for (const child of node.children.toReversed()) waiting.push(child);
    }
    return all;
  }

  /** Lists this node, then its parent, and so on up to the root. */
  lineage(): TreeNode[] {
    const lineage: TreeNode[] = [];
    for (let each: TreeNode | undefined = this; each; each = each.parent) lineage.push(each);
    return lineage;
  }
}

/** A type that is not known is taken to be 3D, as Godot 3's `Spatial` and `StaticBody` are. */
const is3D = ({ type }: TreeNode): boolean => !isNodeClass(type) || kindOfNode(type) === "3d";

/** A 3D node takes its place and its visibility from those above it, up to the first that is not 3D. */
function lineage3D(node: TreeNode): TreeNode[] {
  const lineage = node.lineage();
  const end = lineage.findIndex((each) => !is3D(each));
  return end < 0 ? lineage : lineage.slice(0, end);
}

export const isVisible3D = (node: TreeNode): boolean =>
  lineage3D(node).every(({ properties }) => properties.flag("visible", true));

/** The transform from a 3D node's own space to that in which its scene lies. */
export function globalTransformOf(node: TreeNode): Affine {
  let place = IDENTITY;
  for (const { properties } of lineage3D(node)) {
    place = within(transform3D(properties), place);
    if (properties.flag("top_level")) break;
  }
  return place;
}
