// The fields that have no place in a picture, such as the letters of a sum.

import type { JSX } from "preact";
import type { Field } from "../engine/protocol";
import { labelOf, type Mark, type Marks, tokenFor } from "./marks";

interface Props {
  fields: Field[];
  marks: Marks;
  wrong: Set<string>;
  onMark: (field: Field, mark: Mark | undefined) => void;
}

export function Form({ fields, marks, wrong, onMark }: Props): JSX.Element {
  const byName = new Map(marks);
  const control = (field: Field): JSX.Element => {
    const mark = byName.get(field.name);
    const entry = typeof mark === "string" ? mark : "";
    const left = Array.isArray(mark) ? mark.map(labelOf).join(" ") : "";
    const shared = { "aria-label": field.name, "aria-invalid": wrong.has(field.name), value: entry };
    if (!field.values.length) {
      const enter = (typed: string): void => onMark(field, tokenFor(field, typed.trim()));
      return <input {...shared} size={6} placeholder={left} onChange={(event) => enter(event.currentTarget.value)} />;
    }
    return (
      <select {...shared} onChange={(event) => onMark(field, event.currentTarget.value)}>
        <option value="">{left}</option>
        {field.values.map((token) => (
          <option value={token}>{labelOf(token)}</option>
        ))}
      </select>
    );
  };
  return (
    <div class="form">
      {fields.map((field) => (
        <label key={field.name}>
          <code>{field.name}</code>
          {control(field)}
        </label>
      ))}
    </div>
  );
}
