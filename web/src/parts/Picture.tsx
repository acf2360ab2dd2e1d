import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Sight } from "../engine/protocol";

/** A small picture is enlarged, but by no more than this. */
const MOST_ZOOM = 1.7;

interface Props {
  svg: string;
  label: string;
  /** Laid over the picture. */
  children?: JSX.Element;
}

/** An image can run no script and load nothing, whatever the text that it was drawn from. */
export function imageOf(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function Picture({ svg, label, children }: Props): JSX.Element {
  const image = useMemo(() => imageOf(svg), [svg]);
  const [, width = 1, height = 1] = /viewBox="\S+ \S+ (\S+) (\S+)"/.exec(svg)?.map(Number) ?? [];
  const style = { "--widest": `${width * MOST_ZOOM}px`, "--aspect": width / height };
  return (
    <div class="picture" style={style}>
      <img src={image} alt={label} draggable={false} />
      {children}
    </div>
  );
}

/** The picture, with the text one step away, or else the text. */
export function SightView({ sight, label }: { sight: Sight; label: string }): JSX.Element {
  const text = (
    <pre class="printout" tabIndex={0}>
      {sight.text}
    </pre>
  );
  if (!sight.svg) return text;
  return (
    <>
      <Picture svg={sight.svg} label={label} />
      <details class="as-text">
        <summary>As text</summary>
        {text}
      </details>
    </>
  );
}
