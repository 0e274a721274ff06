import { render } from "preact";
import { ignoreSecondClicks } from "../widgets/double_click";
import { App } from "./app";
import "./styles/theme.css";
import "./styles/base.css";
import "./styles/screens.css";
import "./styles/bench.css";
import "./styles/panels.css";
import "./styles/classroom.css";
import "./styles/projector.css";

ignoreSecondClicks();
const root = document.getElementById("page");
if (root) render(<App />, root);
