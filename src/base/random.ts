/** 30 well-mixed bits that depend on nothing but a position and a seed. */
export function randomAt(x: number, y: number, z: number, seed: number): number {
  let bits = Math.imul(seed ^ 0x51ed270b, 0x2c1b3c6d);
  bits = Math.imul((bits ^ (bits >>> 15)) + x, 0x7feb352d);
  bits = Math.imul((bits ^ (bits >>> 15)) + y, 0x846ca68b);
  bits = Math.imul((bits ^ (bits >>> 16)) + z, 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 2;
}
