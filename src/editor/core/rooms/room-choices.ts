import { signal } from "@preact/signals";

/** What the Room tool can do. */
export const ROOM_ACTIONS = ["room", "floor", "wall", "doorway", "window", "stairs", "erase"] as const;
export type RoomAction = (typeof ROOM_ACTIONS)[number];

export type PickedRole = Exclude<RoomAction, "room" | "erase">;

/** What the person has chosen for building rooms. None of it is saved in the project. */
export class RoomChoices {
  readonly action = signal<RoomAction>("room");
  /** The name of the model that is picked for each role. A role with none is a mix, by weight. */
  readonly picked = signal<Partial<Record<PickedRole, string>>>({});
}
