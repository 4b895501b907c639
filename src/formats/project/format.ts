export const PROJECT_FILE = "tilewright.json";

/** The versions of the project and level formats. Each adds to the one before it. */
export const FORMATS = [1, 2] as const;
export const NEWEST_FORMAT = 2;
