import { Languages, WifiOff, X } from "lucide";
import type { VNode } from "preact";
import { chooseLanguage, lostLanguage, wording } from "../base/language";
import { capitalised, t } from "../base/text";
import { LANGUAGES } from "../generated/languages";
import { Banner } from "./banner";
import { Button } from "./button";
import { Icon } from "./icon";
import "./language.css";

/** In itself, for somebody who can read nothing else on the page. */
const nameOf = (language: string): string =>
  capitalised(new Intl.DisplayNames([language], { type: "language" }).of(language) ?? language);

/** An icon that opens the browser's own list. Where there is room, it is `named`. */
export function LanguageChoice({ named }: { named?: boolean }): VNode {
  const { language } = wording.value;
  const choose = async (list: HTMLSelectElement): Promise<void> => {
    await chooseLanguage(list.value);
    if (lostLanguage.peek()) list.value = wording.peek().language;
  };
  return (
    <div class="language">
      <Icon of={Languages} />
      {named && <span aria-hidden="true">{nameOf(language)}</span>}
      <select
        aria-label={t("language.choose")}
        title={t("language.choose")}
        value={language}
        onChange={({ currentTarget }) => void choose(currentTarget)}
      >
        {LANGUAGES.map((each) => (
          <option key={each} value={each} lang={each}>
            {nameOf(each)}
          </option>
        ))}
      </select>
    </div>
  );
}

export function LostLanguage(): VNode | null {
  const language = lostLanguage.value;
  if (!language) return null;
  return (
    <div class="lost-language" role="alert">
      <Banner tone="refusal" icon={WifiOff}>
        <p>{t("language.lost", { language: nameOf(language) })}</p>
        <Button label={t("language.tryAgain")} onClick={() => chooseLanguage(language)} />
        <Button
          look="icon"
          icon={X}
          label={t("language.goOn")}
          onClick={() => (lostLanguage.value = undefined)}
        />
      </Banner>
    </div>
  );
}
