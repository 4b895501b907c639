export const LEGEND = {
  "=": "platform",
  "|": "wall",
  "/": "up_steps",
  "\\": "down_steps",
  "#": "grass",
  "?": "mystery",
  w: "pool",
};
export const brief = ({ kind, x, y, length, height }) => `${kind} ${x},${y} ${length}${height ? `x${height}` : ""}`;
