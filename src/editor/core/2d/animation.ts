/** Which frame of an animation shows when. All times are in milliseconds, and all animations start together. */

export type Frames = readonly { duration: number }[];

/** The index of the frame that shows at a time, and the time at which the next one follows it. */
function progressOf(frames: Frames, time: number): [index: number, until: number] {
  const length = frames.reduce((sum, { duration }) => sum + duration, 0);
  if (length <= 0) return [0, Infinity];
  let until = Math.floor(time / length) * length;
  for (const [index, { duration }] of frames.entries()) {
    until += duration;
    if (time < until) return [index, until];
  }
  return [0, until + frames[0].duration];
}

export const frameAt = (frames: Frames, time: number): number => progressOf(frames, time)[0];

export const nextFrameTime = (frames: Frames, time: number): number => progressOf(frames, time)[1];
