import type { Properties } from "../../../../../model/properties.ts";
import { type NodeProperties, quote } from "../../text.ts";
import { TYPE, typeOf, valueText } from "../../values.ts";

const isNumber = (type: number): boolean => type === TYPE.int || type === TYPE.float;
const nameOfType = (type: number): string => Object.entries(TYPE).find(([, each]) => each === type)?.[0] ?? "";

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

  /** The properties that give a tile this data. The whole numbers that are named in `floats` stay floats. */
  propertiesOf(data: Properties = {}, floats: readonly string[] = []): NodeProperties {
    const entries = Object.entries(data).map(([key, value]) => [
      `custom_data_${this.layerFor(key, typeOf(value) === TYPE.int && floats.includes(key) ? TYPE.float : typeOf(value))}`,
      value === null ? undefined : valueText(value),
    ]);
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
