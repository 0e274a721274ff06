import { Upload } from "lucide";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../base/text";
import { Button } from "./button";

/** The server's limit on a message, less room for the command round the file. */
const MOST_BYTES = 2 ** 20 - 64;

interface FileButtonProps {
  label: string;
  /** The kinds of file that the chooser offers. */
  accept?: string;
  /** Gets the sentence to show if the file is refused. */
  refuse: (text: string) => void;
  /** Gets the file's bytes untouched, since the server knows every encoding. Gives the refusal, if any. */
  load: (bytes: Uint8Array) => Promise<string>;
}

export function FileButton({
  label,
  accept = ".json,application/json",
  refuse,
  load,
}: FileButtonProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const open = async (file: File): Promise<void> => {
    const refusal =
      file.size > MOST_BYTES
        ? t("widgets.file.tooLarge")
        : await file.arrayBuffer().then(
            (bytes) => load(new Uint8Array(bytes)),
            () => t("widgets.file.unreadable"),
          );
    if (refusal) refuse(t("widgets.file.refused", { name: file.name, cause: refusal }));
  };
  return (
    <>
      <Button label={label} icon={Upload} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) void open(file);
          // Otherwise choosing the same file again, once mended, would go unnoticed.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
