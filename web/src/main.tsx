import { render } from "preact";
import { App } from "./App";
import { firstExample } from "./shelf/examples";
import { Shelf } from "./shelf/shelf";
import "./styles/base.css";
import "./styles/page.css";
import "./styles/editor.css";
import "./styles/views.css";
import "./styles/play.css";
import "./styles/gallery.css";

render(<App shelf={new Shelf(firstExample)} />, document.getElementById("app")!);
