import { type JsonValue, fromJson, toJson } from "@bufbuild/protobuf";
import { type Shelf, read, write } from "../base/storage";
import { type Command, CommandSchema } from "../proto/messages_pb";
import { seatLabel } from "./seat_label";

export interface KeptCommand {
  readonly id: number;
  /** Its number is 0 until it is sent. */
  command: Command;
  /** Whose number that is. */
  seat: number;
  readonly words: string;
  /** By which later commands name the column, row or deletion that it makes. */
  tableId?: number;
  /** The server has applied it, but its disk has yet to take it. */
  unsaved: boolean;
}

type Stored = Omit<KeptCommand, "command"> & { command: JsonValue };

/** One seat's unanswered commands, in the browser's storage. Two tabs may share it, so each changes only its own. */
export class KeptCommands {
  readonly name: string;

  constructor(
    private readonly shelf: Shelf,
    seatToken: string,
  ) {
    this.name = `waiting.${seatLabel(seatToken)}`;
  }

  all(): KeptCommand[] {
    return this.stored().map((each) => ({
      ...each,
      command: fromJson(CommandSchema, each.command, { ignoreUnknownFields: true }),
    }));
  }

  put({ id, command, seat, words, tableId, unsaved }: KeptCommand): void {
    const stored = this.stored();
    const index = stored.findIndex((each) => each.id === id);
    const json = toJson(CommandSchema, command);
    stored[index < 0 ? stored.length : index] = { id, command: json, seat, words, tableId, unsaved };
    this.store(stored);
  }

  remove(id: number): void {
    this.store(this.stored().filter((each) => each.id !== id));
  }

  clear(): void {
    this.store([]);
  }

  private stored(): Stored[] {
    return JSON.parse(read(this.shelf, this.name) ?? "[]") as Stored[];
  }

  private store(stored: readonly Stored[]): void {
    write(this.shelf, this.name, stored.length > 0 ? JSON.stringify(stored) : undefined);
  }
}
