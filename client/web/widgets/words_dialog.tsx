// Descriptions stand still while they are read, so each is made once, as its dialog opens.
import { type ComponentChildren, type VNode, render } from "preact";
import { Dialog } from "./dialog";
import "./words_dialog.css";

/** A graph, for somebody who cannot see it. */
export interface GraphWords {
  readonly summary: readonly string[];
  readonly headings: readonly string[];
  /** The first cell of each names it. */
  readonly rows: readonly (readonly ComponentChildren[])[];
}

/** Outside the screen that asked for it, whose styles and keys are not meant for it. */
export function showWords(title: string, words: VNode): void {
  if (document.querySelector(".words-dialog")) return;
  const holder = document.body.appendChild(document.createElement("div"));
  holder.className = "words-dialog";
  const close = (): void => {
    removeEventListener("popstate", close);
    render(null, holder);
    holder.remove();
  };
  addEventListener("popstate", close);
  render(
    <Dialog title={title} close={close} actions={null} narrow>
      {words}
    </Dialog>,
    holder,
  );
}

export function showGraphWords(title: string, { summary, headings, rows }: GraphWords): void {
  showWords(
    title,
    <div class="words" role="document" tabIndex={0} autofocus>
      {summary.map((sentence, index) => (
        <p key={index}>{sentence}</p>
      ))}
      {rows.length > 0 && (
        <table aria-label={title}>
          <tr>
            {headings.map((heading, column) => (
              <th key={column} scope="col">
                {heading}
              </th>
            ))}
          </tr>
          {rows.map(([name, ...cells], index) => (
            <tr key={index}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </table>
      )}
    </div>,
  );
}
