import { render } from "preact";
import { orSoon, startLanguage } from "../base/language";
import { ignoreSecondClicks } from "../widgets/double_click";
import { LostLanguage } from "../widgets/language";
import { App } from "./app";
import "../base/tokens.css";
import "../base/defaults.css";
import "../widgets/utilities.css";
import "./unloaded.css";

ignoreSecondClicks();
void orSoon(startLanguage()).then(() => {
  const root = document.getElementById("page");
  root?.replaceChildren();
  if (root) render([<App key="app" />, <LostLanguage key="language" />], root);
});
