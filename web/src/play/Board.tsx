// The layer over the picture that takes pointers and keys.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Field } from "../engine/protocol";
import { changed, markOf, type Marks, toggled } from "./marks";
import { boxOf, isWellInside, type Layout, neighbour } from "./places";
import { clicked, Stroke } from "./stroke";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A moving pointer is followed in steps of this many pixels, so that a quick one skips no place. */
const STEP = 3;

interface Props {
  layout: Layout;
  fields: Field[];
  marks: Marks;
  /** The names of those to show as mistakes. */
  wrong: Set<string>;
  /** The index of the place that keys act on. */
  cursor: number | undefined;
  onCursor: (place: number) => void;
  onChange: (marks: Marks) => void;
  /** Says whether the key was taken. */
  onKey: (event: KeyboardEvent) => boolean;
}

type Pointer = JSX.TargetedPointerEvent<SVGSVGElement>;

export function Board({ layout, fields, marks, wrong, cursor, onCursor, onChange, onKey }: Props): JSX.Element {
  const { places, spans } = layout;
  const layer = useRef<SVGSVGElement>(null);
  const held = useRef<{ stroke: Stroke; place: number | undefined; isCross: boolean; x: number; y: number }>();
  const [anchor, setAnchor] = useState<number>();
  const shapes = (): SVGPathElement[] => [...layer.current!.querySelectorAll("path")];
  const fieldAt = (place: number | undefined): Field | undefined => fields[places[place ?? -1]?.field ?? -1];

  const hit = (x: number, y: number): { place: number; isMeant: boolean } | undefined => {
    const shape = document.elementFromPoint(x, y);
    if (!(shape instanceof SVGPathElement) || shape.parentNode !== layer.current) return undefined;
    const point = new DOMPoint(x, y).matrixTransform(layer.current!.getScreenCTM()!.inverse());
    return { place: Number(shape.dataset.place), isMeant: isWellInside(shape, point) };
  };

  const join = (from: number, to: number): void => {
    const field = fields[spans.get(boxOf(places[from]!.corner!, places[to]!.corner!)) ?? -1];
    setAnchor(undefined);
    if (!field) return;
    const drawn = field.values.find((value) => value !== field.blank);
    onChange(changed(marks, [[field.name, toggled(markOf(marks, field), drawn)]]));
  };

  const press = (place: number, isCross: boolean): void => {
    const field = fieldAt(place);
    if (!field) return anchor === undefined ? setAnchor(place) : join(anchor, place);
    if (field.isWritten && !(isCross && field.blank !== null)) return;
    onChange(changed(marks, [[field.name, clicked(field, places[place]!, markOf(marks, field), isCross)]]));
  };

  const down = (event: Pointer): void => {
    if (!event.isPrimary) return void (held.current = undefined);
    const { clientX: x, clientY: y } = event;
    const origin = hit(x, y);
    const field = fieldAt(origin?.place);
    const isCross = event.button === 2;
    const stroke = new Stroke(marks, field && { field, isMeant: origin!.isMeant }, isCross);
    held.current = { stroke, place: origin?.place, isCross, x, y };
    event.currentTarget.setPointerCapture(event.pointerId);
    if (origin) onCursor(origin.place);
  };

  const move = ({ clientX, clientY, isPrimary }: Pointer): void => {
    const from = held.current;
    if (!from || !isPrimary) return;
    const steps = Math.ceil(Math.hypot(clientX - from.x, clientY - from.y) / STEP);
    for (let step = 1; step <= steps; step += 1) {
      const found = hit(from.x + ((clientX - from.x) * step) / steps, from.y + ((clientY - from.y) * step) / steps);
      if (!found?.isMeant) continue;
      const field = fieldAt(found.place);
      const painted = field && places[found.place]!.value === undefined && from.stroke.enter(field);
      if (painted) onChange(painted);
      if (!field && from.place !== undefined && found.place !== from.place) {
        setAnchor(from.place);
        onCursor(found.place);
      }
    }
    held.current = { ...from, x: clientX, y: clientY };
  };

  const up = ({ clientX, clientY }: Pointer): void => {
    const from = held.current;
    held.current = undefined;
    if (from?.place === undefined || !from.stroke.isClick) return;
    const to = hit(clientX, clientY)?.place;
    const isSpan = to !== undefined && to !== from.place && !fieldAt(to) && !fieldAt(from.place);
    if (isSpan) join(from.place, to);
    else if (to === from.place) press(to, from.isCross);
  };

  const key = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) onCursor(cursor === undefined ? 0 : neighbour(shapes(), cursor, arrow, event.shiftKey));
    else if (event.key === "Escape") setAnchor(undefined);
    else if (cursor === undefined) return;
    else if (event.key === " " || event.key === "Enter") press(cursor, false);
    else if (onKey(event)) return event.preventDefault();
    else if (event.key === "x") press(cursor, true);
    else return;
    event.preventDefault();
  };

  const isPainted = fields.some((field, index) => !field.isWritten && layout.placed.has(index));
  return (
    <svg
      class={isPainted ? "board painted" : "board"}
      viewBox={layout.viewBox}
      ref={layer}
      role="application"
      aria-label="The board"
      tabindex={0}
      onFocus={() => cursor === undefined && !held.current && onCursor(0)}
      onPointerDown={down}
      onPointerMove={move}
      onPointerUp={up}
      onPointerCancel={() => (held.current = undefined)}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={key}
    >
      {places.map(({ path }, index) => {
        const field = fieldAt(index);
        const states = {
          cursor: index === cursor,
          anchor: index === anchor,
          written: field?.isWritten,
          wrong: field && wrong.has(field.name),
        };
        const names = Object.entries(states).flatMap(([name, holds]) => (holds ? name : []));
        return <path d={path} class={names.join(" ")} data-place={index} data-name={field?.name} />;
      })}
    </svg>
  );
}
