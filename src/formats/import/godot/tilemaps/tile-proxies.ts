import type { Fields } from "../fields.ts";
import { Constructed, type Value } from "../values.ts";
import type { StoredCell } from "./tile-cells.ts";

type StoredTile = Pick<StoredCell, "source" | "at" | "alternative">;

const numbersIn = (value: Value): number[] =>
  value instanceof Constructed || Array.isArray(value)
    ? (Array.isArray(value) ? value : value.args).flatMap(numbersIn)
    : [Number(value)];

/**
 * The tile that stands in for one that a TileSet no longer has. A proxy replaces the source, also the atlas coordinates,
 * or also the alternative, and the one that says most counts.
 */
export function proxyOf(tileSet: Fields, { source, at, alternative }: StoredTile): StoredTile | undefined {
  const own = [source, ...at, alternative];
  for (const level of ["alternative", "coords", "source"]) {
    const pairs = tileSet.list(`tile_proxies/${level}_level`).map(numbersIn);
    const index = pairs.findIndex((from, place) => place % 2 === 0 && from.every((part, i) => part === own[i]));
    if (index < 0) continue;
    const [id, column, row, number] = own.map((part, i) => pairs[index + 1]?.[i] ?? part);
    return { source: id, at: [column, row], alternative: number };
  }
  return undefined;
}
