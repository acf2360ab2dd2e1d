import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { lanes } from "../engine/lane";
import type { Genre } from "../engine/protocol";
import { useWork } from "../engine/work";
import { Prose } from "../parts/Messages";
import { imageOf } from "../parts/Picture";
import { capitalised, titled } from "../parts/words";
import type { Door } from "../shelf/arrivals";
import { examples, summary } from "../shelf/examples";
import type { Opening } from "../shelf/shelf";

const OTHERS = "sums and your own rules";

interface Exhibit {
  name: string;
  words: string;
  group: string;
  genre: Genre | undefined;
  example: Opening;
}

interface Props {
  genres: Genre[];
  door: Door;
  onGenerate: (genre: string) => void;
}

function exhibits(genres: Genre[]): Exhibit[] {
  return [...examples].map(([name, example]) => {
    const genre = genres.find((genre) => genre.name === name);
    return { name, example, genre, words: genre?.rules ?? summary(example), group: genre?.group ?? OTHERS };
  });
}

/** Drawn once it comes near the screen. */
function Thumbnail({ example }: { example: Opening }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    const notice = (entries: IntersectionObserverEntry[]): void =>
      setNear((was) => was || entries.some((entry) => entry.isIntersecting));
    const observer = new IntersectionObserver(notice, { rootMargin: "400px" });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  const request = useMemo(() => (isNear ? { text: { ...example, index: 0, shelf: {} } } : null), [isNear, example]);
  const read = useWork(lanes.quick, "read", request).answer;
  const svg = read?.puzzle?.drawing?.svg;
  return (
    <div class="thumbnail" ref={element}>
      {svg ? <img src={imageOf(svg)} alt="" /> : read && <pre>{example.content.replace(/^(#.*\n)*\s*/, "")}</pre>}
    </div>
  );
}

function Card({ exhibit, door, onGenerate }: { exhibit: Exhibit } & Omit<Props, "genres">): JSX.Element {
  const { name, words, genre, example } = exhibit;
  const title = titled(name);
  return (
    <article class="card exhibit" aria-label={title}>
      <Thumbnail example={example} />
      <h3>{title}</h3>
      <p>
        <Prose text={capitalised(words)} />
      </p>
      <div class="bar">
        <button class="primary" onClick={() => door.open(example, true)}>
          Play
        </button>
        <button onClick={() => door.open(example, false)}>Solve</button>
        {genre && <button onClick={() => onGenerate(name)}>Generate</button>}
      </div>
    </article>
  );
}

export function Gallery({ genres, door, onGenerate }: Props): JSX.Element {
  const [query, setQuery] = useState("");
  const all = useMemo(() => exhibits(genres), [genres]);
  const plain = (words: string): string => words.toLowerCase().replace(/[-_ ]/g, "");
  const matches = ({ name, words, group, genre }: Exhibit): boolean =>
    [name, words, group, ...(genre?.otherNames ?? [])].some((words) => plain(words).includes(plain(query)));
  const found = all.filter(matches);
  const groups = [...new Set(found.map(({ group }) => group))].sort();

  return (
    <div class="gallery">
      <div class="heading">
        <h1>{`${genres.length} genres, and ${all.length - genres.length} other examples`}</h1>
        <input
          type="search"
          aria-label="Search the gallery"
          placeholder="Search names and rules"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      {groups.map((group) => (
        <section key={group}>
          <h2>{titled(group)}</h2>
          <div class="exhibits">
            {found
              .filter((exhibit) => exhibit.group === group)
              .map((exhibit) => (
                <Card key={exhibit.name} exhibit={exhibit} door={door} onGenerate={onGenerate} />
              ))}
          </div>
        </section>
      ))}
      {!found.length && <p class="aside">Nothing matches.</p>}
    </div>
  );
}
