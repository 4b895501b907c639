/** Finds what is wrong with a level's entities and fields. The editor and every exporter report the same. */

import { propType } from "../assets/packs/pack-model.ts";
import type { ProjectWithAssets } from "../assets/store.ts";
import { getOrInsert, lazy } from "../base/collections.ts";
import { type EntityAddress, type Fix, type Problem, problemIn, type Severity } from "../base/problem.ts";
import type { ProblemCode } from "../base/problem-codes.ts";
import { nearest, suggest } from "../base/suggest.ts";
import { isInRange, oddFileIn, readValue, wantedBy } from "../model/entities/field-values.ts";
import { type FieldDefinition, holdsNodes } from "../model/entities/fields.ts";
import { referencesIn } from "../model/entities/references.ts";
import { findEntity, type Level } from "../model/level.ts";
import type { Properties, PropertyValue } from "../model/properties.ts";
import {
  entityDefinitions,
  type FieldList,
  fieldNamed,
  levelFieldsOf,
  suitsLevel,
} from "../resolve/entities/definitions.ts";
import { type LevelEntity, levelEntities } from "../resolve/entities/level-entities.ts";
import { unmetClass } from "../resolve/entities/node-classes.ts";
import { likelyNewName } from "../resolve/entities/renamed-fields.ts";
import { projectFormat } from "./format-needed.ts";
import type { SelectedLevel } from "./select.ts";

/** Gives the ids of all of a level's entities, those on hidden layers included. */
export type IdsOfLevel = (level: Level) => ReadonlySet<string>;

/** Lists a level's ids the first time that they are asked for, and remembers them. */
export function rememberedIds(source: ProjectWithAssets): IdsOfLevel {
  const known = new Map<Level, ReadonlySet<string>>();
  const list = ({ kind, layers }: Level): Set<string> =>
    new Set(levelEntities(source, kind, layers).map(({ entity }) => entity.id));
  return (level) => getOrInsert(known, level, () => list(level));
}

type CheckedLevel = Pick<SelectedLevel, "level" | "withHidden">;

/** `entities` are those that are built or shown. A reference within the level must point at one of them. */
export function entityProblems(
  source: ProjectWithAssets,
  { level, withHidden }: CheckedLevel,
  entities: readonly LevelEntity[],
  idsOf = rememberedIds(source),
): Problem[] {
  const check = new EntityCheck(source, { level, withHidden }, entities, idsOf);
  check.fields({ list: levelFieldsOf(source.project, level.kind), title: "levels" }, level.fields);
  for (const each of entities) check.entity(each);
  return check.problems();
}

/** What has fields: an entity, or the level itself. */
interface FieldOwner {
  list: FieldList;
  /** What decides its fields, such as `"chest"`. */
  title: string;
  of?: LevelEntity;
}

/** One fault, which may be found on many entities and is then reported once. */
interface Finding {
  problem(subject: string): Problem;
  first: string | undefined;
  count: number;
}

class EntityCheck {
  /** Whether the hidden layers of other levels are built too. */
  private readonly withHidden: boolean | undefined;
  private readonly source: ProjectWithAssets;
  private readonly level: Level;
  private readonly entities: readonly LevelEntity[];
  private readonly idsOf: IdsOfLevel;
  private readonly format = lazy(() => projectFormat(this.source.project));
  private readonly byId = new Map<string, LevelEntity>();
  private readonly findings = new Map<string, Finding>();

  constructor(
    source: ProjectWithAssets,
    { level, withHidden }: CheckedLevel,
    entities: readonly LevelEntity[],
    idsOf: IdsOfLevel,
  ) {
    this.source = source;
    this.level = level;
    this.withHidden = withHidden;
    this.entities = entities;
    this.idsOf = idsOf;
    for (const each of entities) getOrInsert(this.byId, each.entity.id, () => each);
  }

  problems(): Problem[] {
    return [...this.findings.values()].map(({ problem, first, count }) => {
      const others = count > 1 ? ` and ${count - 1} more` : "";
      return problem(first === undefined ? `level "${this.level.name}"` : `"${first}"${others}`);
    });
  }

  entity(of: LevelEntity): void {
    const { entity, definition, part } = of;
    const first = this.byId.get(entity.id) as LevelEntity;
    // Parts on different layers may share a name, since each layer has a node of its own.
    if (first !== of && !(first.part && part)) {
      this.note(of, ["error", "duplicate-name", entity.id], () => ["another entity has this id too. Rename one."]);
    }
    if (!definition) {
      const pack = this.source.project.packs?.find(({ name }) => entity.type.startsWith(propType(name, "")));
      const names = (): string[] => [
        ...entityDefinitions(this.source.project, this.source.assets, this.level.kind).keys(),
      ];
      this.note(of, ["error", "unknown-entity-type", entity.type], () => [
        pack
          ? `the pack "${pack.name}" has no model for "${entity.type}". Restore its file, or choose another. ${suggest(entity.type, names(), "")}`.trimEnd()
          : `there is no type "${entity.type}". ${suggest(entity.type, names(), "Add it to the project, or choose another.")}`,
      ]);
      return;
    }
    if (!part && !suitsLevel(definition)) {
      const kind = this.level.kind.toUpperCase();
      this.note(of, ["error", "wrong-input", entity.type], () => [
        definition.model
          ? `the level is ${kind}, but props are for 3D levels. Choose another type.`
          : `the level is ${kind}, but the root of ${definition.scene} is no ${kind} node. Choose another type.`,
      ]);
    }
    if (entity.scale?.includes(0))
      this.note(of, ["warning", "invalid-value"], () => [
        "its scale is 0 along an axis, which Godot cannot invert. Give another.",
      ]);
    if (!part && !definition.scene && definition.base === "door" && !entity.fields?.to)
      this.note(of, ["warning", "missing-entity"], () => ['the door leads nowhere. Point its "to" at an entity.']);
    this.fields({ list: definition, title: definition.scene ?? `the type "${entity.type}"`, of }, entity.fields);
  }

  fields(owner: FieldOwner, given: Properties | undefined): void {
    if (!given) return;
    for (const [name, value] of Object.entries(given)) {
      const field = fieldNamed(owner.list, name);
      if (field) this.value(owner, field, value);
      else if (owner.list.otherNames && !owner.list.otherNames.includes(name)) this.unknownField(owner, name, given);
    }
    for (const [field, { entity, level = this.level.name }] of referencesIn(given))
      this.reference(owner, field, { level, entity });
  }

  /**
   * Other editors' objects, and the parts of a format 1 project, often have properties that are meant only as metadata.
   * Their strict builds must go on passing, so only a likely slip is reported.
   */
  private hasLooseProperties(of: LevelEntity | undefined): boolean {
    return of?.part !== undefined && (of.part.source !== undefined || this.format() === 1);
  }

  private value({ list, of }: FieldOwner, field: FieldDefinition, given: PropertyValue): void {
    const value = readValue(field, given, list.levelKind);
    const oddFile = value === undefined ? undefined : oddFileIn(field, value);
    if (oddFile !== undefined) {
      this.note(of, ["warning", "invalid-field", of?.entity.type, field.name, oddFile], () => [
        `"${field.name}" names ${oddFile}. Give a file that ends in ${(field.of ?? field).endings?.join(", ")}.`,
      ]);
    }
    if (value !== undefined && (isInRange(field, value) || this.hasLooseProperties(of))) return;
    const { name, min, max } = { ...field.of, ...field };
    const limits = [min !== undefined && `at least ${min}`, max !== undefined && `at most ${max}`].filter(Boolean);
    const advice =
      value === undefined
        ? `${of?.part ? "which the scene cannot take" : "so the default is used"}. Give ${wantedBy(field, list.levelKind)}.`
        : `which is past its limits. Give ${limits.join(" and ")}.`;
    this.note(of, ["warning", "invalid-field", of?.entity.type, name, value === undefined], () => [
      `"${name}" is ${shortText(given)}, ${advice}`,
    ]);
  }

  private unknownField({ list, title, of }: FieldOwner, from: string, given: Properties): void {
    const names = list.fields.map(({ name }) => name);
    if (this.hasLooseProperties(of) && !nearest(from, names)) return;
    this.note(of, ["warning", "unknown-field", of?.entity.type, !of?.part, from], () => {
      const siblings = of ? this.entities.filter(({ definition }) => definition === of.definition) : [];
      const others = siblings.map(({ entity }) => entity.fields ?? {});
      const to = likelyNewName(list, from, given, others);
      const named = nearest(from, names) ?? to ?? nearest(from, names, Infinity);
      const hint = named === undefined ? "" : ` The nearest is "${named}".`;
      return [
        `there is no field "${from}" in ${title}.${hint} Its value is kept until you move or remove it.`,
        { kind: "rename-field", ...(of && { [of.part ? "part" : "type"]: of.entity.type }), from, to },
      ];
    });
  }

  private reference({ list, of }: FieldOwner, field: string, from: EntityAddress): void {
    const level = this.source.project.levels.find(({ name }) => name === from.level);
    const isHidden = level && !this.withHidden && findEntity(level.layers, from.entity)?.layer.visible === false;
    if (level === this.level ? this.byId.has(from.entity) : level && !isHidden && this.idsOf(level).has(from.entity)) {
      const type = fieldNamed(list, field);
      const fault = type && this.unfitTarget(type, from);
      if (fault)
        this.note(of, ["warning", "invalid-field", of?.entity.type, field, fault], () => [`"${field}" ${fault}`]);
      return;
    }
    this.note(of, ["warning", "missing-entity", of?.entity.id, field, from.level, from.entity], () => {
      const lead = `"${field}" points at "${from.entity}"`;
      if (level && this.idsOf(level).has(from.entity)) return [`${lead}, whose layer is hidden or left out. Show it.`];
      const to = this.likelyTarget(from, level, of);
      const where = level ? `which level "${from.level}" does not have` : `but there is no level "${from.level}"`;
      const hint = to ? `Did you mean "${to.entity}"${to.level === from.level ? "" : ` in "${to.level}"`}?` : "";
      return [
        `${lead}, ${where}. ${hint || "Point it at another, or clear it."}`,
        { kind: "relink", level: this.level.name, entity: of?.entity.id, field, from, to },
      ];
    });
  }

  /** Says why a script's variable cannot hold an entity that exists, if it cannot. */
  private unfitTarget(type: FieldDefinition, { level, entity }: EntityAddress): string | undefined {
    if (!holdsNodes(type)) return undefined;
    if (level !== this.level.name)
      return `points into level "${level}", but the script's variable can hold only a node of this level. The game finds that reference in the metadata alone.`;
    const wanted = unmetClass(type, this.byId.get(entity) as LevelEntity);
    return wanted && `points at "${entity}", which is no ${wanted}, so Godot leaves it null. Point it at one.`;
  }

  /** Guesses what a broken reference means: a close id in its level, or else the same id in another one. */
  private likelyTarget(from: EntityAddress, level: Level | undefined, of?: LevelEntity): EntityAddress | undefined {
    // Guessing goes through every id, which would take too long if thousands of references were broken.
    if (this.findings.size > MOST_GUESSES) return undefined;
    const ids = level === this.level ? this.byId.keys() : level ? this.idsOf(level) : [];
    const others = [...ids].filter((id) => level !== this.level || id !== of?.entity.id);
    // Ids are short and alike, so only a very close one counts: "path_1" is no misspelling of "gate_1".
    const entity = nearest(from.entity, others, Math.max(1, Math.floor(from.entity.length / 5)));
    if (entity !== undefined) return { level: from.level, entity };
    const other = this.source.project.levels.find((each) => this.idsOf(each).has(from.entity));
    return other && { level: other.name, entity: from.entity };
  }

  /** Findings with the same `key` are one. `describe` is called only for the first of them. */
  private note(
    of: LevelEntity | undefined,
    key: [Severity, ProblemCode, ...unknown[]],
    describe: () => [text: string, fix?: Fix],
  ): void {
    const { file, name: level } = this.level;
    const finding = getOrInsert(this.findings, JSON.stringify(key), () => {
      const [text, fix] = describe();
      const problem = (subject: string): Problem => ({
        ...problemIn(file, key[0], key[1], `${subject}: ${text}`),
        level,
        ...(of && { entity: of.entity.id }),
        ...(fix && { fix }),
      });
      return { problem, first: of?.entity.id, count: 0 };
    });
    finding.count++;
  }
}

const MOST_GUESSES = 50;

function shortText(value: PropertyValue): string {
  const text = [...JSON.stringify(value)];
  return text.length > 40 ? `${text.slice(0, 39).join("")}…` : text.join("");
}
