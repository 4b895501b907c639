/** MikkTSpace, which is to be imported only when a model needs tangents. It is replaced in `dist/` as draco.ts is. */
export { generateTangents } from "mikktspace";
