import type { JSX } from "preact";

interface Props<Name> {
  names: readonly Name[];
  current: Name;
  onChange: (name: Name) => void;
}

/** Arrow keys move the focus and Enter chooses, so that passing a tab gives no answer away. */
export function Tabs<Name extends string>({ names, current, onChange }: Props<Name>): JSX.Element {
  const move = (event: JSX.TargetedKeyboardEvent<HTMLElement>, at: number): void => {
    const to = { ArrowLeft: at + names.length - 1, ArrowRight: at + 1, Home: 0, End: names.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    event.currentTarget.parentElement!.querySelectorAll("button")[to % names.length]!.focus();
  };
  return (
    <div class="tabs" role="tablist">
      {names.map((name, at) => (
        <button
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onChange(name)}
          onKeyDown={(event) => move(event, at)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
