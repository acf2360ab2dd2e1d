import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lanes } from "../engine/lane";
import type { Genre, Order, Text } from "../engine/protocol";
import { useWork } from "../engine/work";
import { Activity } from "../parts/Activity";
import { Messages, Prose } from "../parts/Messages";
import { capitalised, titled } from "../parts/words";
import type { Door } from "../shelf/arrivals";

/** Stands for the text in the editor. No genre has such a name. */
const OWN = "(own)";

/** What is not a genre's file, and is generated all the same. */
const EXTRAS: Record<string, string> = {
  killer: "A sudoku with cages, whose digits differ and add up to the cage’s total.",
  jigsaw: "A sudoku whose boxes are irregular.",
  multiplication: "A long multiplication with most digits hidden. The sizes are the digits of its two factors.",
  division: "A long division with most digits hidden. The sizes are the digits of its dividend and its divisor.",
};

const SIZES: Record<string, [number, number]> = {
  sudoku: [9, 9],
  killer: [9, 9],
  jigsaw: [9, 9],
  multiplication: [3, 2],
  division: [5, 2],
  gappy: [9, 9],
  bosanowa: [5, 5],
};

interface Props {
  genres: Genre[];
  genre: string;
  onGenre: (genre: string) => void;
  /** The text in the editor. */
  own: () => Text;
  door: Door;
}

function Amount({
  label,
  name,
  value,
  most,
}: {
  label: string;
  name: string;
  value: number;
  most: number;
}): JSX.Element {
  return (
    <label>
      {label}
      <input type="number" name={name} defaultValue={value} min={1} max={most} required />
    </label>
  );
}

export function Generate({ genres, genre, onGenre, own, door }: Props): JSX.Element {
  const [order, setOrder] = useState<Order | null>(null);
  const work = useWork(lanes.tool, "generate", order);
  const made = work.answer;
  const [end] = useState(() => ({ text: own(), line: 2 ** 31, column: 1 }));
  const names = useWork(lanes.quick, "names", end).answer ?? [];
  const declared = names.filter(({ kind, range }) => kind === "genre" && range);
  useEffect(() => {
    if (!order || !made?.made) return;
    door.open(
      { name: `${"genre" in order.start ? order.start.genre.name : "generated"}.puz`, content: made.content },
      true,
    );
    if (made.diagnostics.length) door.refuse(made.diagnostics);
  }, [order, made, door]);

  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const number = (name: string): number => Number(form.get(name));
    const size = { height: number("height"), width: number("width") };
    const text = declared.some(({ name }) => name === genre) ? end.text : undefined;
    setOrder({
      start: genre === OWN ? { text: end.text } : { genre: { name: genre, ...size, declared: text } },
      difficulty: (form.get("difficulty") as string) || null,
      most: number("most"),
      seed: crypto.getRandomValues(new Uint32Array(1))[0]!,
    });
  };

  const rules = new Map([...genres.map(({ name, rules }) => [name, rules] as const), ...Object.entries(EXTRAS)]);
  for (const { name, words } of declared) rules.set(name, words ?? "a genre of your own.");
  const words =
    rules.get(genre) ?? "keeps what you have placed in the editor, and adds clues until there is one solution.";
  const [width, height] = SIZES[genre] ?? [6, 6];
  return (
    <div class="card generate">
      <h1>Generate a puzzle</h1>
      <form onSubmit={submit}>
        <label class="wide">
          Genre
          <select value={genre} onChange={(event) => onGenre(event.currentTarget.value)}>
            <option value={OWN}>From your own text</option>
            {[...rules.keys()].sort().map((name) => (
              <option key={name} value={name}>
                {titled(name)}
              </option>
            ))}
          </select>
        </label>
        <p class="aside wide">
          <Prose text={capitalised(words)} />
        </p>
        {genre !== OWN && (
          <>
            <Amount key={`width ${width}`} label="Width" name="width" value={width} most={100} />
            <Amount key={`height ${height}`} label="Height" name="height" value={height} most={100} />
          </>
        )}
        <label>
          Difficulty
          <select name="difficulty">
            <option value="">Any</option>
            {["easy", "medium", "hard"].map((level) => (
              <option value={level}>{titled(level)}</option>
            ))}
          </select>
        </label>
        <Amount label="How many" name="most" value={1} most={100} />
        <button class="primary wide">Generate</button>
      </form>
      <Activity work={work} doing="Generating" />
      <Messages diagnostics={made?.diagnostics ?? []} />
    </div>
  );
}
