import type { Properties, PropertyValue } from "../../../../../model/properties.ts";
import { DATA_TYPES, type DataType, type Tileset } from "../../../../../model/tiles/tileset.ts";
import { color, type NodeProperties, quote } from "../../text.ts";
import { TYPE, typeOf, valueText } from "../../values.ts";

const isNumber = (type: number): boolean => type === TYPE.int || type === TYPE.float;
const nameOfType = (type: number): string => Object.entries(TYPE).find(([, each]) => each === type)?.[0] ?? "";

/** Writes a value as one of Godot's types, or returns nothing if it has not the form that this type is kept in. */
function typedText(type: DataType, value: PropertyValue): string | undefined {
  if (type === "Color") return /^#([\da-f]{2}){3,4}$/i.test(String(value)) ? color(String(value)) : undefined;
  if (type === "StringName" || type === "NodePath") return typeof value === "string" ? quote(value) : undefined;
  const parts = typeof value === "object" && value !== null ? Object.values(value) : undefined;
  // The digit in a vector's name is how many numbers it has.
  const count = { Rect2: 4, Rect2i: 4, Transform2D: 6 }[type as string] ?? Number(/^Vector(\d)/.exec(type)?.[1] ?? 0);
  const suits = parts?.every((part) => typeof part === (type === "PackedStringArray" ? "string" : "number"));
  return parts && suits && (count === 0 || parts.length === count)
    ? `${type}(${parts.map(valueText).join(", ")})`
    : undefined;
}

/**
 * A TileSet's custom data layers. When Godot loads a TileSet, it converts each value to its layer's type, and drops the
 * values of a layer that has none. So a key whose values are of several types gets a further layer for each, such as
 * `cost_string` beside `cost`. Whole numbers and fractions share a layer of floats.
 */
export class CustomDataLayers {
  private readonly layers: { key: string; name: string; type: number }[] = [];

  /** Returns the number of the layer for a key's values of one type, and adds the layer if it is new. */
  layerFor(key: string, type: number): number {
    const { layers } = this;
    const suits = (own: number): boolean =>
      own === type || own === TYPE.none || type === TYPE.none || (isNumber(own) && isNumber(type));
    const found = layers.find((layer) => layer.key === key && suits(layer.type));
    if (found) {
      if (found.type === TYPE.none || type === TYPE.float) found.type = type;
      return layers.indexOf(found);
    }
    let name = key;
    while (layers.some((layer) => layer.name === name)) name += `_${nameOfType(type)}`;
    return layers.push({ key, name, type }) - 1;
  }

  /** The properties that give a tile this data. Its tileset says which types the values do not show. */
  propertiesOf(
    data: Properties = {},
    floats: readonly string[] = [],
    dataTypes: Tileset["dataTypes"] = {},
  ): NodeProperties {
    const entries = Object.entries(data).map(([key, value]) => {
      const named = Object.hasOwn(dataTypes, key) ? typedText(dataTypes[key], value) : undefined;
      const plain = typeOf(value) === TYPE.int && floats.includes(key) ? TYPE.float : typeOf(value);
      const layer = this.layerFor(key, named === undefined ? plain : DATA_TYPES[dataTypes[key]]);
      return [`custom_data_${layer}`, named ?? (value === null ? undefined : valueText(value))];
    });
    return Object.fromEntries(entries);
  }

  /** The properties that declare the layers in the TileSet. */
  get settings(): NodeProperties {
    const entries = this.layers.flatMap(({ name, type }, index) => [
      [`custom_data_layer_${index}/name`, quote(name)],
      [`custom_data_layer_${index}/type`, String(type)],
    ]);
    return Object.fromEntries(entries);
  }
}
