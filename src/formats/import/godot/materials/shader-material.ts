/** Makes the nearest likeness of a ShaderMaterial, for the editor and for a GLB. */

import { readText } from "../../../../base/files.ts";
import { errorIn, ignoringProblems } from "../../../../base/problem.ts";
import { type Color, toLinear, WHITE } from "../../../../geometry/color.ts";
import { type Material, type OriginalMaterial, PLAIN, type Texture } from "../../../../geometry/material.ts";
import type { Textures } from "../meshes/textures.ts";
import type { Resource } from "../resources.ts";
import { Constructed } from "../values.ts";
import { shaderNeedsModel } from "./needs-model.ts";
import { assignmentsIn, namesIn, numbersIn, ShaderCode, type Uniform, withIncludes } from "./shader-code.ts";
import { visualShaderCode } from "./visual-shader.ts";

/** What is read from a material of any type. */
export interface MaterialReading extends Omit<OriginalMaterial, "file" | "id"> {
  likeness: Omit<Material, "name">;
  /** The vertex attributes that it reads, and that no mesh of ours has. */
  missingAttributes?: string[];
}

/** The render modes with which what lies behind a face shows through it. */
const BLENDING = ["blend_add", "blend_sub", "blend_mul", "blend_premul_alpha", "depth_test_disabled"];
/** With this cutout nothing is left out of the likeness, but it hides no neighbour's face. */
export const MAY_HAVE_HOLES = 0.001;
/** The alpha of a likeness whose shader works it out. */
const SOME_ALPHA = 0.7;
/** The hints of the samplers that Godot fills by itself. */
const SCREEN_HINTS = ["hint_screen_texture", "hint_depth_texture", "hint_normal_roughness_texture"];
const NOT_IN_MESHES = ["CUSTOM1", "CUSTOM2", "CUSTOM3", "BONE_INDICES", "BONE_WEIGHTS"];
const LITERAL = /^(?:vec[34]\s*\()?[-\d.,\sef]+\)?$/;

async function codeOf({ properties, document }: Resource, { resources }: Textures): Promise<string> {
  const reference = properties.get("shader");
  if (reference === undefined) return "";
  const file = await resources.fileOf(document, reference);
  if (file && /\.(gd)?shader$/i.test(file)) return withIncludes(resources, file, await readText(resources.files, file));
  const shader = await resources.follow(document, reference);
  const code = shader.properties.string("code", "");
  if (code === "" && shader.type === "VisualShader") return visualShaderCode(shader, resources);
  return withIncludes(resources, shader.document.file, code);
}

export async function readShaderMaterial(resource: Resource, textures: Textures): Promise<MaterialReading> {
  const shader = new ShaderCode(await codeOf(resource, textures));
  if ((shader.type ?? "spatial") !== "spatial") {
    const fault = `its shader is of the type ${shader.type}, which cannot draw a mesh. Use a spatial shader.`;
    throw errorIn(resource.document.file, "unsupported-feature", fault);
  }
  const names = new Set(["vertex", "fragment", "light"].flatMap((stage) => namesIn(shader.stage(stage))));
  const showsColors = shader.sourcesOf("ALBEDO", "fragment").includes("COLOR");
  return {
    likeness: await new ShaderLikeness(shader, resource, textures).material(),
    isShader: true,
    vertexColors: showsColors ? "linear" : names.has("COLOR") ? "data" : "unused",
    uvScale: [1, 1],
    uvOffset: [0, 0],
    needsTangents: ["NORMAL_MAP", "TANGENT", "BINORMAL", "ANISOTROPY"].some((name) => names.has(name)),
    readsUv2: names.has("UV2"),
    needsModel: shaderNeedsModel(shader),
    missingAttributes: NOT_IN_MESHES.filter((name) => names.has(name)),
  };
}

/** Follows each of a shader's outputs back to the colours, numbers and textures that it is made of. */
class ShaderLikeness {
  private readonly shader: ShaderCode;
  private readonly resource: Resource;
  private readonly textures: Textures;
  private readonly fragment: string;

  constructor(shader: ShaderCode, resource: Resource, textures: Textures) {
    this.shader = shader;
    this.resource = resource;
    this.textures = textures;
    this.fragment = shader.stage("fragment");
  }

  async material(): Promise<Omit<Material, "name">> {
    const { renderModes, uniforms } = this.shader;
    const names = namesIn(this.fragment);
    const [color, normal] = [await this.texture("ALBEDO"), await this.texture("NORMAL_MAP")];
    const isWhite = color || this.shader.sourcesOf("ALBEDO", "fragment").includes("COLOR");
    const [red, green, blue] = this.color("ALBEDO") ?? (isWhite ? WHITE : PLAIN.color);
    const isCut = names.includes("ALPHA_SCISSOR_THRESHOLD") || names.includes("ALPHA_HASH_SCALE");
    const readsScreen = [...uniforms.values()].some(({ hints }) => hints.some((hint) => SCREEN_HINTS.includes(hint)));
    const blends = (names.includes("ALPHA") && !isCut) || readsScreen || BLENDING.some((mode) => renderModes.has(mode));
    const hasHoles = names.includes("discard") || renderModes.has("cull_front");
    const cutout = isCut ? (this.number("ALPHA_SCISSOR_THRESHOLD") ?? 0.5) : hasHoles ? MAY_HAVE_HOLES : undefined;
    const emissive = this.emission();
    return {
      color: [red, green, blue, blends ? await this.alpha() : 1],
      roughness: this.number("ROUGHNESS") ?? 1,
      metallic: this.number("METALLIC") ?? 0,
      ...(emissive && { emissive }),
      ...(renderModes.has("unshaded") && { unlit: true }),
      ...(renderModes.has("cull_disabled") && { doubleSided: true }),
      ...(blends ? { blend: true } : cutout !== undefined && { cutout }),
      ...((color || normal) && { textures: { ...(color && { color }), ...(normal && { normal }) } }),
      lacks: ["shader"],
    };
  }

  private uniformsIn(output: string, isWanted: (uniform: Uniform) => boolean): string[] {
    return this.shader.sourcesOf(output, "fragment").filter((name) => {
      const uniform = this.shader.uniforms.get(name);
      return uniform && isWanted(uniform);
    });
  }

  /** Returns the numbers that the material gives a uniform, or else those of its default. */
  private valueOf(name: string): number[] {
    const given = this.resource.properties.get(`shader_parameter/${name}`);
    const parts = given instanceof Constructed ? given.args : [given];
    const numbers = parts.filter((part) => typeof part === "number").filter(Number.isFinite);
    return numbers.length > 0 ? numbers : (this.shader.uniforms.get(name)?.value ?? []);
  }

  /** Returns the numbers of an output that is simply given a constant or a uniform. */
  private plainValue(output: string): number[] {
    const value = assignmentsIn(this.fragment).find(({ target }) => target === output)?.value ?? "";
    return LITERAL.test(value) ? numbersIn(value) : this.valueOf(value.replace(/\.(rgb|xyz)$/, ""));
  }

  private number(output: string): number | undefined {
    const value = this.plainValue(output);
    return value.length === 1 ? Math.min(1, Math.max(0, value[0])) : undefined;
  }

  private colorsIn(output: string): Color[] {
    const isColor = ({ type, hints }: Uniform): boolean => /^vec[34]$/.test(type) && hints.includes("source_color");
    return this.uniformsIn(output, isColor).flatMap((name): Color[] => {
      const value = this.valueOf(name);
      const [red, green = red, blue = red, alpha = 1] = value;
      return value.length > 0 ? [[toLinear(red), toLinear(green), toLinear(blue), alpha]] : [];
    });
  }

  /** Of several colours, a shader usually shows a mixture, so the likeness has their mean. */
  private color(output: string): Color | undefined {
    const colors = this.colorsIn(output);
    const mean = (channel: number): number => colors.reduce((sum, color) => sum + color[channel], 0) / colors.length;
    if (colors.length > 0) return [mean(0), mean(1), mean(2), mean(3)];
    const [red, green = red, blue = red] = this.plainValue(output);
    return red === undefined ? undefined : [red, green, blue, 1];
  }

  /** Emission that depends on the view, the time or a texture lights only a part of the surface, so it is left out. */
  private emission(): Color | undefined {
    const varies = ["VIEW", "NORMAL", "TIME", "UV", "VERTEX", "texture"];
    if (this.shader.sourcesOf("EMISSION", "fragment").some((name) => varies.includes(name))) return undefined;
    const color = this.color("EMISSION");
    const factors = this.uniformsIn("EMISSION", ({ type }) => type === "float");
    const energy = factors.length === 1 ? Math.max(0, this.valueOf(factors[0])[0] ?? 0) : 1;
    return color && [color[0] * energy, color[1] * energy, color[2] * energy, 1];
  }

  private async alpha(): Promise<number> {
    const fromColor = this.colorsIn("ALPHA").length > 0 ? this.color("ALPHA")?.[3] : undefined;
    return this.number("ALPHA") ?? fromColor ?? ((await this.texture("ALPHA")) ? 1 : SOME_ALPHA);
  }

  /** A sampler that is not marked as a colour mostly holds noise or a mask, so one that is comes first. */
  private async texture(output: string): Promise<Texture | undefined> {
    const { properties, document } = this.resource;
    const isSampler = ({ type }: Uniform): boolean => type === "sampler2D";
    const marked = this.uniformsIn(output, (uniform) => isSampler(uniform) && uniform.hints.includes("source_color"));
    const others = this.colorsIn(output).length > 0 ? [] : this.uniformsIn(output, isSampler);
    for (const name of [...marked, ...others]) {
      const reference = properties.get(`shader_parameter/${name}`);
      const { hints } = this.shader.uniforms.get(name) as Uniform;
      const path = reference && (await ignoringProblems(this.textures.pathOf(document, reference)));
      const nearest = hints.some((hint) => hint.startsWith("filter_nearest"));
      const wrap = hints.includes("repeat_disable") ? "clamp" : "repeat";
      const texture = path && (await ignoringProblems(this.textures.read(path, { uvMap: 0, nearest, wrap })));
      if (texture) return texture;
    }
    return undefined;
  }
}
