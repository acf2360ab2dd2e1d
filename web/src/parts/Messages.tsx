import type { JSX } from "preact";
import type { Diagnostic, Range } from "../engine/protocol";

/** Of more than this, the rest are only counted. */
const MOST_LISTED = 20;

/** The library's words, with what stands between backticks set as code. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? <code>{part}</code> : part))}</>;
}

export function PlaceButton({ range, onGo }: { range: Range; onGo: (range: Range) => void }): JSX.Element {
  const place = `${range.start.line}:${range.start.column}`;
  if (range.file) return <span class="where">{`${range.file}:${place}`}</span>;
  return (
    <button class="where" aria-label={`Go to line and column ${place}`} onClick={() => onGo(range)}>
      {place}
    </button>
  );
}

interface Props {
  diagnostics: Diagnostic[];
  onGo?: (range: Range) => void;
}

export function Messages({ diagnostics, onGo }: Props): JSX.Element | null {
  if (!diagnostics.length) return null;
  return (
    <ul class="messages">
      {diagnostics.slice(0, MOST_LISTED).map(({ severity, message, help, range }) => (
        <li class={severity}>
          <strong>{severity}</strong> {range && onGo && <PlaceButton range={range} onGo={onGo} />}{" "}
          <Prose text={message} />
          {help && (
            <small>
              <Prose text={help} />
            </small>
          )}
        </li>
      ))}
      {diagnostics.length > MOST_LISTED && <li>and {diagnostics.length - MOST_LISTED} more</li>}
    </ul>
  );
}
