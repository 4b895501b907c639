/** What JSON can hold. */
export type PropertyValue = null | boolean | number | string | PropertyValue[] | { [name: string]: PropertyValue };

/** Values that are handed on to the game, by name. */
export type Properties = Readonly<Record<string, PropertyValue>>;
