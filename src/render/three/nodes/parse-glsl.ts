/** The package holds its own copy of three.js's GLSL parser, since that of older releases misreads some expressions. */
import GLSLDecoder from "three/addons/transpiler/GLSLDecoder.js";

/** The parts of the parser's tree that built-in shaders use. Each kind has a flag of its own. */
export type GlslTree =
  | { isComment: true }
  | { isNumber: true; type: string; value: string }
  | { isAccessor: true; property: string }
  | { isAccessorElements: true; object: GlslTree; elements: { value: { property: string } }[] }
  | { isOperator: true; type: string; left: GlslTree; right: GlslTree }
  | { isUnary: true; type: string; expression: GlslTree }
  | { isTernary: true; cond: GlslTree; left: GlslTree; right: GlslTree }
  | { isFunctionCall: true; name: string; params: GlslTree[] }
  | { isReturn: true; value: GlslTree }
  | GlslVariable
  | GlslBranch
  | GlslLoop
  | GlslFunction;

export interface GlslVariable {
  isVariableDeclaration: true;
  type: string;
  name: string;
  value: GlslTree | null;
  next: GlslVariable | null;
}

export interface GlslBranch {
  isConditional: true;
  /** A plain `else` has none. */
  cond: GlslTree | null;
  body: GlslTree[];
  elseConditional: GlslBranch | null;
}

export interface GlslLoop {
  isFor: true;
  initialization: GlslVariable;
  condition: { type: string; right: GlslTree };
  afterthought: { type: string };
  body: GlslTree[];
}

export interface GlslFunction {
  isFunctionDeclaration: true;
  type: string;
  name: string;
  params: { type: string; name: string }[];
  body: GlslTree[];
}

export const parseGlsl = (source: string): GlslTree[] => new GLSLDecoder().parse(source).body as unknown as GlslTree[];
