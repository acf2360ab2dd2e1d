import type { JSX } from "preact";
import { useEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { lanes } from "./engine/lane";
import type { Diagnostic } from "./engine/protocol";
import { useWork } from "./engine/work";
import { Gallery } from "./gallery/Gallery";
import { Generate } from "./gallery/Generate";
import { Activity } from "./parts/Activity";
import { Messages } from "./parts/Messages";
import { ThemeButton } from "./parts/ThemeButton";
import { type Door, openLink } from "./shelf/arrivals";
import { Inlet } from "./shelf/Inlet";
import { LINK_MARK } from "./shelf/link";
import type { Shelf } from "./shelf/shelf";
import { type View, VIEWS, Workbench } from "./Workbench";

const PAGES = ["Gallery", "Generate"] as const;
type Place = View | (typeof PAGES)[number];

const ALL_GENRES = {};

const UNSAVED: Diagnostic = {
  severity: "warning",
  message: "the browser will not store your work, so it is lost when this page closes",
  help: "Download it under Share, or delete some of your other puzzles.",
};

/** The address names the place, so that a reload or the back button never turns a game into its answer. */
function placeInAddress(): Place | undefined {
  return [...VIEWS, ...PAGES].find((place) => location.hash === `#${place.toLowerCase()}`);
}

function isView(place: Place | undefined): place is View {
  return VIEWS.some((view) => view === place);
}

/** A game in progress is not met with its answer. */
function firstView({ current }: Shelf): View {
  return current.games[current.index] ? "Play" : "Solve";
}

export function App({ shelf }: { shelf: Shelf }): JSX.Element {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const [place, setPlace] = useState<Place>(placeInAddress() ?? firstView(shelf));
  const [notices, setNotices] = useState<Diagnostic[]>([]);
  const [genre, setGenre] = useState("sudoku");
  const genres = useWork(lanes.quick, "genres", isView(place) ? null : ALL_GENRES);

  const { go, door } = useMemo(() => {
    const go = (place: Place): void => {
      const isNewPage = !isView(place) || !isView(placeInAddress() ?? "Solve");
      history[isNewPage ? "pushState" : "replaceState"](null, "", `#${place.toLowerCase()}`);
      if (isNewPage) scrollTo(0, 0);
      setPlace(place);
    };
    const open: Door["open"] = (opening, play = placeInAddress() === "Play") => {
      shelf.open(opening);
      setNotices([]);
      go(play ? "Play" : "Solve");
    };
    return { go, door: { open, refuse: setNotices } };
  }, [shelf]);

  useEffect(() => {
    const follow = (): void => {
      if (location.hash.startsWith(LINK_MARK)) void openLink(location.hash, door);
      else setPlace(placeInAddress() ?? firstView(shelf));
    };
    shelf.onChange = refresh;
    onhashchange = follow;
    onbeforeunload = (event) => void (shelf.unsaved.size > 0 && event.preventDefault());
    follow();
  }, [shelf, door]);

  const lastView = useRef(firstView(shelf));
  if (isView(place)) lastView.current = place;
  const link = (name: string, to: Place, isHere: boolean): JSX.Element => (
    <a href={`#${to.toLowerCase()}`} aria-current={isHere ? "page" : undefined}>
      {name}
    </a>
  );
  const generate = (genre: string): void => {
    setGenre(genre);
    go("Generate");
  };

  return (
    <>
      <header>
        <span class="brand">
          <img src="icon.svg" alt="" /> puzc
        </span>
        <nav>
          {link("Puzzle", lastView.current, isView(place))}
          {PAGES.map((page) => link(page, page, page === place))}
        </nav>
        <Inlet door={door} />
        <ThemeButton />
      </header>
      <main>
        <div class="notices" role="alert">
          <Messages diagnostics={shelf.unsaved.size ? [UNSAVED, ...notices] : notices} />
          {notices.length > 0 && <button onClick={() => setNotices([])}>Dismiss</button>}
        </div>
        {isView(place) && <Workbench key={shelf.current.id} shelf={shelf} view={place} onView={go} />}
        <Activity work={genres} doing="Loading" />
        {place === "Gallery" && genres.latest && <Gallery genres={genres.latest} door={door} onGenerate={generate} />}
        {place === "Generate" && genres.latest && (
          <Generate
            genres={genres.latest}
            genre={genre}
            onGenre={setGenre}
            own={() => ({ ...shelf.current, shelf: shelf.usable() })}
            door={door}
          />
        )}
      </main>
      <footer>puzc runs in your browser, and keeps your puzzles there. Nothing is sent anywhere.</footer>
    </>
  );
}
