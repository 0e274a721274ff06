import { render } from "preact";
import { ignoreSecondClicks } from "../widgets/double_click";
import { App } from "./app";
import "../base/tokens.css";
import "../base/defaults.css";
import "../widgets/utilities.css";
import "./unloaded.css";

ignoreSecondClicks();
const root = document.getElementById("page");
root?.replaceChildren();
if (root) render(<App />, root);
