/** The settings of a material that is drawn over the level, where it may lie in the same plane. */
export const OVER_LEVEL = {
  transparent: true,
  polygonOffset: true,
  polygonOffsetFactor: -2,
  polygonOffsetUnits: -2,
  fog: false,
};

export const AS_GHOST = { ...OVER_LEVEL, opacity: 0.8, emissive: 0xffffff, emissiveIntensity: 0.13 };
