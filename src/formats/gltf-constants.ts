export const COMPONENT = { ushort: 5123, uint: 5125, float: 5126 };
export const TARGET = { vertices: 34962, indices: 34963 };
export const WRAP_MODES = { repeat: 10497, clamp: 33071, mirror: 33648 };
export const NEAREST_FILTERS = { magFilter: 9728, minFilter: 9986 };
