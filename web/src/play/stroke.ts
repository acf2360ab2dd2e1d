// What a pointer does between going down on the board and coming up.

import type { Field } from "../engine/protocol";
import { changed, cycled, type Mark, markOf, type Marks, toggled } from "./marks";
import type { Place } from "./places";

/** What a click on a place makes of its mark. `isCross` is for the other button. */
export function clicked(field: Field, place: Place, mark: Mark | undefined, isCross: boolean): Mark | undefined {
  if (isCross && field.blank !== null) return toggled(mark, field.blank);
  return place.value === undefined ? cycled(field, mark) : toggled(mark, field.values[place.value]);
}

/** The unknown that a field is an entry of. */
function family({ name }: Field): string {
  return name.split("[")[0]!;
}

/** Paints one mark over the entries of one unknown: that of the first place that it enters. */
export class Stroke {
  private painted: Field[] = [];

  constructor(
    private readonly start: Marks,
    private readonly origin: { field: Field; isMeant: boolean } | undefined,
    private readonly isCross: boolean,
  ) {}

  get isClick(): boolean {
    return this.painted.length === 0;
  }

  /** The marks, if entering this field changes them. */
  enter(field: Field): Marks | undefined {
    const { origin, painted } = this;
    if (field.isWritten || painted.includes(field) || (field === origin?.field && origin.isMeant)) return undefined;
    if (this.isClick && origin?.isMeant && family(origin.field) === family(field)) painted.push(origin.field);
    const first = painted[0] ?? field;
    if (family(first) !== family(field)) return undefined;
    painted.push(field);
    // A stroke over what is drawn erases it. Only the other button draws crosses.
    const was = markOf(this.start, first);
    const next = this.isCross
      ? toggled(was, first.blank ?? undefined)
      : cycled(first, was === first.blank ? undefined : was);
    const mark = !this.isCross && next === first.blank ? undefined : next;
    return changed(
      this.start,
      painted.map(({ name }) => [name, mark]),
    );
  }
}
