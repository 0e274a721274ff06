// What a scene lets students do and see. `Rules` in scene.proto explains the names.
import { create } from "@bufbuild/protobuf";
import type { Slips_Slip } from "../proto/messages_pb";
import { type Rules, RulesSchema, Rules_Tool, type Scene, Scene_Making } from "../proto/scene_pb";
import { Topic, toldBy } from "./schema";

export type Access = "editable" | "locked" | "hidden";

const NO_RULES = create(RulesSchema);

/** Those who try a puzzle that is being made have none of these. */
export const NOT_FOR_PLAYERS = Object.values(Rules_Tool).filter(
  (tool): tool is Rules_Tool =>
    typeof tool === "number" &&
    ![Rules_Tool.TOOL_UNSET, Rules_Tool.PULL_ROPES, Rules_Tool.KNIFE].includes(tool),
);

/** What binds students just now. */
export const rulesIn = ({ rules = NO_RULES, making }: Scene): Rules =>
  making === Scene_Making.TRYING ? { ...rules, withheld: [...rules.withheld, ...NOT_FOR_PLAYERS] } : rules;

/** As on the server, only the letters A to Z have a case. */
const lowered = (name: string): string => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
const same = (rule: string, name: string): boolean => lowered(rule) === lowered(name);

/** A rule covers the names below it, in any letter case, and "*" stands for every piece. */
export function covers(rule: string, name: string): boolean {
  const owner = name.split(".", 1)[0] ?? "";
  const spelled = rule.startsWith("*") && owner !== "scene" ? owner + rule.slice(1) : rule;
  return lowered(`${name}.`).startsWith(lowered(`${spelled}.`));
}

export class Rulebook {
  constructor(readonly rules: Rules = NO_RULES) {}

  /** Whether any of the tools is on offer. */
  offers(...tools: Rules_Tool[]): boolean {
    return tools.some((tool) => !this.rules.withheld.includes(tool));
  }

  hides(name: string): boolean {
    return this.rules.hidden.some((rule) => covers(rule, name));
  }

  locks(name: string): boolean {
    return this.hides(name) || this.rules.locked.some((rule) => covers(rule, name));
  }

  access(name: string): Access {
    return this.hides(name) ? "hidden" : this.locks(name) ? "locked" : "editable";
  }

  /** Whether a missing reading may have been taken out, and so does not mean none. */
  get keepsSecrets(): boolean {
    return this.rules.hidden.length > 0;
  }

  /** The topics that go with what is hidden of a piece and of the scene, or else of anything. */
  topicsHidden(piece?: string): Topic[] {
    const binds = (rule: string): boolean =>
      piece === undefined || ["*", "scene", piece].some((owner) => same(rule.split(".", 1)[0] ?? "", owner));
    return this.rules.hidden
      .filter(binds)
      .flatMap((rule) => (same(rule, "scene.energy") ? Topic.ENERGY : toldBy(lowered(rule))));
  }

  /** A hand would feel a hidden weight or force, so the server then takes out what hands read. */
  hidesOfHands(reading: "force" | "work"): boolean {
    const told = this.topicsHidden();
    return told.includes(Topic.PULL) || (reading === "work" && told.includes(Topic.WORK));
  }

  withTool(tool: Rules_Tool, offered: boolean): Rules {
    const others = this.rules.withheld.filter((each) => each !== tool);
    return { ...this.rules, withheld: offered ? others : [...others, tool] };
  }

  withSlipAs({ rule, hides }: Pick<Slips_Slip, "rule" | "hides">, names: readonly string[]): Rules {
    const list = hides ? "hidden" : "locked";
    const mended = this.rules[list].flatMap((each) => (each === rule ? names : each));
    return { ...this.rules, [list]: [...new Set(mended)] };
  }

  /** With all that those slips could have meant in their place. */
  spellingOut(slips: readonly Slips_Slip[]): Rulebook {
    return slips.reduce((book: Rulebook, slip) => new Rulebook(book.withSlipAs(slip, slip.meant)), this);
  }

  /** A wider rule that is in the way is spelled out, as those of `known` that it covered. */
  withAccess(name: string, access: Access, known: readonly string[]): Rules {
    const without = (list: readonly string[]): string[] =>
      list.flatMap((rule) => {
        if (!covers(rule, name)) return rule;
        return same(rule, name) ? [] : known.filter((other) => covers(rule, other) && !covers(other, name));
      });
    const { hidden, locked } = this.rules;
    const including = (list: string[]): string[] =>
      list.some((rule) => covers(rule, name)) ? list : [...list, name];
    return {
      ...this.rules,
      hidden: [...new Set(access === "hidden" ? including(hidden) : without(hidden))],
      // A hidden value is locked anyway, so a wider lock can stay.
      locked: [
        ...new Set(
          access === "locked"
            ? including(locked)
            : access === "hidden"
              ? locked.filter((rule) => !same(rule, name))
              : without(locked),
        ),
      ],
    };
  }
}
