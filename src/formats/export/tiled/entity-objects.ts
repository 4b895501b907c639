/** Writes entities and parts as Tiled's objects. */

import { flipStep } from "../../../assets/tilesets/placement.ts";
import { to2D, type Vec2 } from "../../../base/space.ts";
import { allValuesOf } from "../../../compile/entity-data.ts";
import { placement2D } from "../../../model/entities/entity.ts";
import { shapeField } from "../../../model/entities/figure.ts";
import type { EntityReference } from "../../../model/entities/references.ts";
import type { Region } from "../../../model/image-region.ts";
import type { Properties } from "../../../model/properties.ts";
import { artSizeOf, footprintOf, type PartRule } from "../../../model/settings/part-rules.ts";
import type { TileCollider } from "../../../model/tiles/tileset.ts";
import type { EntityDefinition, FieldList } from "../../../resolve/entities/definitions.ts";
import { boxOfEntity, cellExtentOf, placeInUnits, pointListsOf } from "../../../resolve/entities/entity-space.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";
import type { FoundPart } from "../../../resolve/parts/part.ts";
import { colliderPolygon, spritesOf } from "../../../resolve/parts/shape.ts";
import { figureObject, sceneObjects } from "./figures.ts";
import type { TmjObject, TmjProperty, TmjValue } from "./json.ts";
import type { MapContext } from "./map-context.ts";
import { type ObjectPicture, type Pose2D, posed } from "./objects.ts";
import { tmjProperties } from "./properties.ts";
import { entryOfPicture, outlineOf } from "./tile-entries.ts";

/** The objects of one entity. The first is the entity itself, and the others have its id as their property `partOf`. */
export interface ObjectsOfEntity {
  objects: TmjObject[];
  /** The y by which it is sorted among others. */
  y: number;
}

/** What an entity's own object is, what else belongs to it, and the values that its properties hold. */
interface EntityForm {
  own: TmjObject;
  others: TmjObject[];
  values: Properties;
  isShownByOthers: boolean;
}

/** An object of another editor's map shows what it showed there, unless a rule says what it becomes. */
const isDrawnByRule = ({ source, rule }: FoundPart): boolean =>
  !source || [rule?.scene, rule?.sprite, rule?.collision].some((each) => each !== undefined);

/** A scene's own resources are left out. They mean nothing outside Godot, and their paths depend on where the scene lies. */
function valuesInMap(list: FieldList | undefined, given: Properties = {}): Record<string, Properties[string]> {
  const resources = list?.fields.filter(({ godotClass }) => godotClass === "resource").map(({ name }) => name);
  const values = Object.entries(allValuesOf(list, given));
  return Object.fromEntries(values.filter(([name]) => name in given || !resources?.includes(name)));
}

export class EntityObjectWriter {
  private readonly context: MapContext;
  private readonly ids = new Map<LevelEntity, number>();
  private readonly idsByName = new Map<string, number>();

  /** `entities` are all those of the level that become objects. They are numbered first, since they may refer to each other. */
  constructor(context: MapContext, entities: readonly LevelEntity[]) {
    this.context = context;
    for (const each of entities) this.ids.set(each, context.objects.newId());
    for (const [{ entity }, id] of [...this.ids].reverse()) this.idsByName.set(entity.id, id);
  }

  properties(list: FieldList | undefined, values: Properties | undefined): TmjProperty[] | undefined {
    return tmjProperties(values, { fields: list?.fields, reference: (reference) => this.reference(reference) });
  }

  /** `cell` is the size of its layer's cells, and `offset` moves it. */
  write(each: LevelEntity, cell: Vec2, offset: Vec2): ObjectsOfEntity {
    const { entity, part, definition } = each;
    const id = this.ids.get(each) as number;
    const own = part ? this.poseOfPart(part, cell) : this.poseOfEntity(each);
    const pose = { ...own, position: posed({ position: offset }, own.position) };
    const form = part && isDrawnByRule(part) ? this.part(id, each, part, pose, cell) : this.entity(id, each, pose);
    const properties = this.properties(definition, form.values);
    Object.assign(form.own, {
      name: part?.source ? (part.source.name ?? "") : entity.id,
      type: entity.type,
      // Tiled would draw a pin or an outline over the pictures that show it.
      visible: !form.isShownByOthers,
      properties,
    });
    for (const other of form.others) other.properties = [{ name: "partOf", type: "object", value: id }];
    return { objects: [form.own, ...form.others], y: pose.position[1] };
  }

  /** An entity of another level has no id in this map, so it is named with its map's file. */
  private reference({ entity, level }: EntityReference): TmjValue {
    if (level === undefined || level === this.context.level.name)
      return { type: "object", value: this.idsByName.get(entity) ?? 0 };
    const map = this.context.fileOf(level);
    return { type: "class", value: { entity, level, ...(map && { map }) } };
  }

  private poseOfEntity({ entity }: LevelEntity): Pose2D {
    const { project, level } = this.context;
    return {
      ...placement2D(entity),
      position: to2D(placeInUnits(entity.at, cellExtentOf(project, "2d", level.level))),
    };
  }

  private poseOfPart(found: FoundPart, cell: Vec2): Pose2D {
    const { position, source } = found;
    const art = isDrawnByRule(found) ? artSizeOf(found.rule, this.context.project.parts, cell) : cell;
    return { position, rotation: source?.rotation, scale: [cell[0] / art[0], cell[1] / art[1]] };
  }

  /** A placed entity is a point, unless it has a figure or a volume, or is a path. */
  private entity(id: number, { entity, definition: known }: LevelEntity, pose: Pose2D): EntityForm {
    // An entity of an unknown type has stopped the build by now.
    const definition = known as EntityDefinition;
    const { objects, project, level } = this.context;
    const [width, , height] = cellExtentOf(project, "2d", level.level);
    const values = valuesInMap(definition, entity.fields);
    const box = boxOfEntity(definition, entity);
    let own = figureObject(this.context, entity, pose, id);
    const inShape = own && shapeField(entity);
    if (inShape) delete values[inShape];
    const others = definition.gameScene ? sceneObjects(this.context, entity.type, definition.gameScene, pose) : [];
    const isShownByOthers = !own && others.length > 0;
    if (box && !own) {
      const [[left, top], [right, bottom]] = [to2D(box.min), to2D(box.max)];
      own = objects.rectangle(pose, [left * width, top * height, (right - left) * width, (bottom - top) * height], id);
      delete values.size;
    }
    for (const { field, points, isClosed } of pointListsOf(definition, entity)) {
      const inPixels = points.map(([x, , y]): Vec2 => [x * width, y * height]);
      if (inPixels.length < 2 || field === inShape) continue;
      const isOwn = !own && definition.base === "path" && field === "points";
      const line = objects.line(pose, inPixels, isClosed, isOwn ? id : undefined);
      if (isOwn) own = line;
      else others.push({ ...line, name: field });
      delete values[field];
    }
    return { own: own ?? objects.point(pose.position, pose.rotation, id), others, values, isShownByOthers };
  }

  /** A part that shows one picture is that picture. Any other is its outline, and its pictures are further objects. */
  private part(
    id: number,
    { entity, definition }: LevelEntity,
    found: FoundPart,
    pose: Pose2D,
    cell: Vec2,
  ): EntityForm {
    const { objects, project } = this.context;
    const { part, rule } = found;
    const art = artSizeOf(rule, project.parts, cell);
    const grow = rule?.grow ?? "single";
    const outline = colliderPolygon(part, grow, art, rule && footprintOf(rule));
    const collision = rule?.scene === undefined ? rule?.collision : undefined;
    const collider = collision && { points: outline, oneWay: collision === "one-way" };
    const values = {
      ...(grow !== "single" && { length: part.length }),
      ...(part.height !== undefined && { height: part.height }),
      ...(collider && { collides: true, ...(collider.oneWay && { oneWay: true }) }),
      ...valuesInMap(definition, entity.fields),
    };
    const pictures = rule ? this.picturesOf(found, rule, art, grow === "single" ? collider : undefined) : [];
    if (grow === "single" && pictures.length === 1)
      return { own: objects.picture(pose, pictures[0], id), others: [], values, isShownByOthers: false };
    const { x, y, width = 0, height = 0, polygon } = outlineOf(outline);
    const own = polygon ? objects.line(pose, outline, true, id) : objects.rectangle(pose, [x, y, width, height], id);
    const scene = rule?.preview ? undefined : definition?.gameScene;
    const others = scene
      ? sceneObjects(this.context, part.kind, scene, pose)
      : pictures.map((each) => objects.picture(pose, each));
    return { own, others, values, isShownByOthers: others.length > 0 };
  }

  /** A scene cannot be run, so its part shows the rule's preview. The `collider` is measured from the part's place. */
  private picturesOf(
    { part, flip: turned }: FoundPart,
    rule: PartRule,
    art: Vec2,
    collider?: TileCollider,
  ): ObjectPicture[] {
    const sprite = rule.scene === undefined ? rule.sprite : rule.preview;
    return spritesOf(part, { ...rule, sprite }, art, turned).flatMap(({ picture, centre, flip }) => {
      const [, , width, height] = picture.region;
      const [across, down] = flipStep([width, height], flip).map(Math.abs);
      const box: Region = [centre[0] - across / 2, centre[1] - down / 2, across, down];
      const points = collider?.points.map(([x, y]): Vec2 => [x - box[0], y - box[1]]);
      const slot = this.context.tilesets.add(entryOfPicture(picture, points && { ...collider, points }));
      return slot ? { slot, box, flip } : [];
    });
  }
}
