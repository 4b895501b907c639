/**
 * Turns GLSL into the nodes of three.js's WebGPURenderer, so that no shader is written twice. It knows the part of the
 * language that `BuiltInShader` allows, and throws on any other.
 */

import * as TSL from "three/tsl";
import { Fn, If } from "three/tsl";
import type { Node } from "three/webgpu";
import { type GlslBranch, type GlslFunction, type GlslLoop, type GlslTree, parseGlsl } from "./parse-glsl.ts";

type NodeFunction = (...args: Node[]) => Node;

/** The variables and functions that some code can name. */
export type GlslScope = Record<string, Node | NodeFunction>;

/** GLSL's built-in functions and types have the same names in TSL. Which of them is called is known only at run time. */
const BUILT_IN = TSL as unknown as Record<string, NodeFunction | undefined>;

const BINARY: Record<string, string> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "<": "lessThan",
  ">": "greaterThan",
  "<=": "lessThanEqual",
  ">=": "greaterThanEqual",
  "==": "equal",
  "!=": "notEqual",
  "&&": "and",
  "||": "or",
  "=": "assign",
  "+=": "addAssign",
  "-=": "subAssign",
  "*=": "mulAssign",
  "/=": "divAssign",
};
const UNARY: Record<string, string> = { "-": "negate", "!": "not" };

function unsupported(what: string): never {
  throw new Error(`A built-in shader uses ${what}, which cannot be translated for WebGPU.`);
}

const memberOf = <T>(node: Node, name: string): T => (node as unknown as Record<string, T>)[name];
const method = (node: Node, name: string, ...args: Node[]): Node =>
  memberOf<NodeFunction>(node, name).apply(node, args);
const builtIn = (name: string): NodeFunction => BUILT_IN[name] ?? unsupported(`${name}()`);
const constant = (type: string, value: number): Node => builtIn(type)(value as unknown as Node);

/** A node is an expression, which is worked out where it is used. This keeps the value that it has now. */
const variable = (node: Node): Node => method(node, "toVar");

function nodeOf(tree: GlslTree, scope: GlslScope): Node {
  const of = (part: GlslTree): Node => nodeOf(part, scope);
  if ("isNumber" in tree) return constant(tree.type, Number(tree.value));
  if ("isAccessor" in tree) {
    const [name, ...swizzles] = tree.property.split(".");
    return swizzles.reduce<Node>(memberOf, (scope[name] as Node | undefined) ?? unsupported(`the name ${name}`));
  }
  if ("isAccessorElements" in tree)
    return tree.elements.map(({ value }) => value.property).reduce<Node>(memberOf, of(tree.object));
  if ("isOperator" in tree && tree.type === "." && "isAccessor" in tree.right)
    return memberOf(of(tree.left), tree.right.property);
  if ("isOperator" in tree) return method(of(tree.left), BINARY[tree.type] ?? unsupported(tree.type), of(tree.right));
  if ("isUnary" in tree) return method(of(tree.expression), UNARY[tree.type] ?? unsupported(tree.type));
  if ("isTernary" in tree) return builtIn("select")(of(tree.cond), of(tree.left), of(tree.right));
  if ("isFunctionCall" in tree)
    return ((scope[tree.name] as NodeFunction) ?? builtIn(tree.name))(...tree.params.map(of));
  return unsupported(`a statement of the kind ${tree.constructor.name}`);
}

function runBranch({ cond, body, elseConditional: other }: GlslBranch, scope: GlslScope): void {
  if (!cond) run(body, { ...scope });
  else {
    const branch = If(nodeOf(cond, scope) as Node<"bool">, () => run(body, { ...scope }));
    if (other) branch.Else(() => runBranch(other, scope));
  }
}

function runLoop({ initialization, condition, afterthought, body }: GlslLoop, scope: GlslScope): void {
  if (!initialization.value || afterthought.type !== "++") unsupported("a loop that does not count up by one");
  const [start, end] = [initialization.value, condition.right].map((tree) => nodeOf(tree, scope));
  const name = `count_${initialization.name}`;
  const loop = TSL.Loop as unknown as (range: object, each: (counters: Record<string, Node>) => void) => void;
  loop({ start, end, name, type: initialization.type, condition: condition.type }, (counters) =>
    run(body, { ...scope, [initialization.name]: counters[name] }),
  );
}

/** Names get a prefix, since WGSL reserves many plain words. */
function functionOf({ type, name, params, body }: GlslFunction, scope: GlslScope): NodeFunction {
  const last = body.findLast((tree) => !("isComment" in tree)) as GlslTree;
  if (!("isReturn" in last)) unsupported(`${name}(), which does not end with a return`);
  const inputs = params.map((param) => ({ name: `in_${param.name}`, type: param.type }));
  const made = Fn((args: Record<string, Node>) => {
    const own = { ...scope, ...Object.fromEntries(params.map(({ name }) => [name, variable(args[`in_${name}`])])) };
    run(body.slice(0, body.indexOf(last)), own);
    return nodeOf(last.value, own);
  }).setLayout({ name: `own_${name}`, type, inputs }) as unknown as (args: Record<string, Node>) => Node;
  return (...args) => made(Object.fromEntries(inputs.map((input, index) => [input.name, args[index]])));
}

function run(statements: readonly GlslTree[], scope: GlslScope): void {
  for (const tree of statements) {
    if ("isFunctionDeclaration" in tree) scope[tree.name] = functionOf(tree, { ...scope });
    else if ("isConditional" in tree) runBranch(tree, scope);
    else if ("isFor" in tree) runLoop(tree, scope);
    else if ("isVariableDeclaration" in tree) {
      scope[tree.name] = variable(tree.value ? nodeOf(tree.value, scope) : constant(tree.type, 0));
      if (tree.next) run([tree.next], scope);
    } else if (!("isComment" in tree)) nodeOf(tree, scope);
  }
}

/** Returns the functions that some GLSL declares. */
export function glslFunctions(source: string): GlslScope {
  const scope: GlslScope = {};
  run(parseGlsl(source), scope);
  return scope;
}

/** Adds GLSL statements to the TSL function that is being built. They may assign to the variables of the scope. */
export function runGlsl(statements: string, scope: GlslScope): void {
  const [main] = parseGlsl(`void main() {\n${statements}\n}`) as [GlslFunction];
  run(main.body, { ...scope });
}
