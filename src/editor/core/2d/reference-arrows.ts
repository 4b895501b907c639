import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { EntityIndex, EntityLink } from "../entities/entity-index.ts";
import { middleOfPart, middleOfShape } from "./entity-shapes.ts";
import type { PlacedEntities } from "./placed-entities.ts";
import { growRect, rectAround } from "./rect.ts";
import { RectIndex } from "./rect-index.ts";

/** The most cells by which an arrow bows out. It bows so that two that go opposite ways lie apart. */
export const MOST_BOW = 1;

export interface ReferenceArrow {
  link: EntityLink;
  from: Vec2;
  /** A reference into another level has no end. */
  to?: Vec2;
}

const keyOf = ({ from, to, level }: EntityLink): string => JSON.stringify([from, to, level]);

const isSameArrow = (a: ReferenceArrow, b: ReferenceArrow): boolean =>
  String([a.from, a.to]) === String([b.from, b.to]);

/** Keeps an arrow for each reference of the open 2D level. Moving an entity touches only the arrows at it. */
export class ReferenceArrows {
  readonly withinLevel = new RectIndex<string, ReferenceArrow>(isSameArrow);
  readonly toOtherLevels = new RectIndex<string, ReferenceArrow>(isSameArrow);
  private readonly placed: PlacedEntities;
  private readonly index: EntityIndex;
  private links: readonly EntityLink[] | undefined;
  private keysByEntity = new Map<string, string[]>();

  constructor(placed: PlacedEntities, index: EntityIndex) {
    this.placed = placed;
    this.index = index;
    placed.listeners.add((shape) => {
      const [{ id }, middle] = [shape.entity, middleOfShape(shape)];
      for (const { link, from, to } of this.at(id))
        this.put({ link, from: link.from === id ? middle : from, to: to && link.to === id ? middle : to });
    });
  }

  /** The arrows that start or end at an entity. */
  at(id: string): ReferenceArrow[] {
    return (this.keysByEntity.get(id) ?? []).flatMap((key) => this.get(key) ?? []);
  }

  /** Where arrows start and end at an entity, which may be a part. */
  placeOf(id: string): Vec2 | undefined {
    const shape = this.placed.all.get(id);
    const { part, layer } = (shape ? undefined : this.index.find(id)) ?? {};
    return shape ? middleOfShape(shape) : part && middleOfPart(part, this.placed.grids.ofCells(layer));
  }

  /** Takes in the level's references, if they have changed. One whose target is missing gets no arrow. */
  update(): void {
    const { links } = this.index;
    if (links === this.links) return;
    const kept = new Set<string>();
    [this.links, this.keysByEntity] = [links, new Map()];
    for (const link of links) {
      const ends = link.level === undefined ? [link.from, link.to] : [link.from];
      const [key, places] = [keyOf(link), ends.map((id) => this.placeOf(id)).filter((place) => place !== undefined)];
      if (places.length < ends.length || kept.has(key)) continue;
      kept.add(key);
      for (const id of new Set(ends)) getOrInsert(this.keysByEntity, id, () => []).push(key);
      this.put({ link, from: places[0], to: places.at(1) });
    }
    for (const arrows of [this.withinLevel, this.toOtherLevels])
      for (const key of arrows.keys()) if (!kept.has(key)) arrows.delete(key);
  }

  private get(key: string): ReferenceArrow | undefined {
    return this.withinLevel.get(key) ?? this.toOtherLevels.get(key);
  }

  private put(arrow: ReferenceArrow): void {
    const { link, from, to } = arrow;
    const [key, before] = [keyOf(link), this.get(keyOf(link))];
    if (before && isSameArrow(before, arrow)) return;
    if (to) this.withinLevel.set(key, growRect(rectAround([from, to]), MOST_BOW), arrow);
    else this.toOtherLevels.set(key, rectAround([from]), arrow);
  }
}
