import { Link, Unlink } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { rich, t } from "../../../base/text";
import { portNamesOf } from "../../../equipment/catalogue";
import { nameOfPort, pieceOfPort, portInWords, titleIn } from "../../../model/part";
import { type Piece, Rules_Tool } from "../../../proto/scene_pb";
import { Button } from "../../../widgets/button";
import { Choice } from "../../../widgets/choice";
import { Section } from "../../../widgets/section";
import { may } from "../../rules/may";
import { connectionsOf } from "../../tools/piece_actions";
import type { InspectorProps } from "./values";
import "./connections.css";

const ownWords = (port: string): string => portInWords(nameOfPort(port));
const isEnd = (port: string): boolean => ["a", "b"].includes(nameOfPort(port));

/** Only to keep the list short. The server decides what may be connected. */
function mayFit(own: string, other: string): boolean {
  const names = [nameOfPort(own), nameOfPort(other)];
  if (names.includes("teeth") || names.includes("shaft")) return names[0] === names[1];
  return !names.includes("rim") || isEnd(own) || isEnd(other);
}

export function Connections({ lesson, piece }: InspectorProps): VNode | null {
  const [chosenOwn, chooseOwn] = useState("");
  const [chosenOther, chooseOther] = useState("");
  const scene = lesson.live.scene.value;
  const inWords = (port: string): string => `${titleIn(scene, pieceOfPort(port))}, ${ownWords(port)}`;
  const used = new Set(scene?.connections.flatMap(({ a, b }) => [a, b]));
  const openPortsOf = (each: Piece): string[] =>
    portNamesOf(each).filter((port) => !(isEnd(port) && used.has(port)));
  const hooks = may(lesson, Rules_Tool.HOOKS);
  const ownPorts = hooks ? openPortsOf(piece) : [];
  if ((hooks ? portNamesOf(piece) : connectionsOf(scene, piece.id)).length === 0) return null;
  const own = ownPorts.includes(chosenOwn) ? chosenOwn : (ownPorts[0] ?? "");
  const others = (scene?.equipment ?? [])
    .flatMap((each) => (each.id === piece.id ? [] : openPortsOf(each)))
    .filter((port) => mayFit(own, port));
  const other = others.includes(chosenOther) ? chosenOther : others[0];
  return (
    <Section title={t("board.connections.title")}>
      <ul class="connections">
        {connectionsOf(scene, piece.id).map((connection) => {
          const { a, b } = connection;
          const [mine, theirs] = pieceOfPort(a) === piece.id ? [a, b] : [b, a];
          return (
            <li key={`${a} ${b}`}>
              <span>{rich("board.connections.made", { own: ownWords(mine), other: inWords(theirs) })}</span>
              {hooks && (
                <Button
                  look="icon"
                  icon={Unlink}
                  label={t("board.connections.unhook", { other: inWords(theirs) })}
                  onClick={() => lesson.command({ case: "unhook", value: { connection } })}
                />
              )}
            </li>
          );
        })}
      </ul>
      {own && (
        <Choice
          label={t("board.connections.own")}
          value={own}
          options={ownPorts.map((port) => [port, ownWords(port)])}
          choose={chooseOwn}
        />
      )}
      {own && other ? (
        <>
          <Choice
            label={t("board.connections.other")}
            value={other}
            options={others.map((port) => [port, inWords(port)])}
            choose={chooseOther}
          />
          <div class="row fill">
            <Button
              label={t("board.connections.connect")}
              icon={Link}
              onClick={() => lesson.edit({ case: "connect", value: { a: own, b: other } })}
            />
          </div>
        </>
      ) : (
        own && <p class="quiet">{t("board.connections.nothingFits")}</p>
      )}
    </Section>
  );
}
