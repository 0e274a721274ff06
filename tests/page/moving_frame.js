/** A frame of a bench that plays, with no hands on it. */
export const movingFrame = (own) => ({ run: 0, playing: true, speed: 1, moved: true, hands: [], ...own });
