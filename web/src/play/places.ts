// The shapes with which the library's picture says where each field lies. `docs/hints.md` describes them.

/** The side of a cell in the picture's units. */
const CELL = 40;

export interface Place {
  path: string;
  /** The index of its field. A corner has none. */
  field?: number;
  /** The index of the one value that it sets. */
  value?: number;
  /** For the corner of a span, its middle. */
  corner?: Spot;
}

type Spot = [number, number];

export interface Layout {
  viewBox: string;
  places: Place[];
  /** The fields that are drawn from corner to corner, by `boxOf` the two. */
  spans: Map<string, number>;
  /** The fields that have a place or a span. */
  placed: Set<number>;
}

/** The same for either diagonal of a rectangle, in either direction. */
export function boxOf([x1, y1]: Spot, [x2, y2]: Spot): string {
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)].join(" ");
}

export function layoutOf(svg: string): Layout {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const layout: Layout = { viewBox: root.getAttribute("viewBox")!, places: [], spans: new Map(), placed: new Set() };
  const corners = new Map<string, Spot>();
  for (const path of root.querySelectorAll<SVGPathElement>("path[data-field]")) {
    const { field, value, from, to } = path.dataset;
    layout.placed.add(Number(field));
    if (from && to) {
      const [[x1, y1], [x2, y2]] = [from, to].map((spot) => spot.split(",").map(Number)) as [Spot, Spot];
      layout.spans.set(boxOf([x1, y1], [x2, y2]), Number(field));
      for (const x of [x1, x2]) for (const y of [y1, y2]) corners.set(`${x} ${y}`, [x, y]);
    } else {
      const rank = value === undefined ? undefined : Number(value);
      layout.places.push({ path: path.getAttribute("d")!, field: Number(field), value: rank });
    }
  }
  for (const [x, y] of corners.values()) {
    layout.places.push({ path: `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`, corner: [x, y] });
  }
  return layout;
}

/** Whether a stroke at this point means the shape. A diamond counts only well inside, since its tips touch others. */
export function isWellInside(shape: SVGPathElement, point: DOMPoint): boolean {
  const box = shape.getBBox();
  const has = (x: number, y: number): boolean => shape.isPointInFill(new DOMPoint(x, y));
  if (has(box.x + 1, box.y + 1)) return true;
  const margin = 0.22 * Math.min(box.width, box.height);
  return [-margin, margin].every((step) => has(point.x + step, point.y) && has(point.x, point.y + step));
}

/** The index of the nearest shape in a direction, with straying aside counted several times over. */
export function neighbour(shapes: SVGPathElement[], from: number, [right, down]: Spot, isDiagonal: boolean): number {
  const middles = shapes.map((shape) => shape.getBBox()).map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
  const [x0, y0] = middles[from] as Spot;
  // Among lines, a turn by an eighth reaches those that lie the other way.
  const [dx, dy] = isDiagonal ? [right - down, right + down] : [right, down];
  let best = { index: from, cost: Infinity };
  for (const [index, [x, y]] of (middles as Spot[]).entries()) {
    const ahead = (x - x0) * dx + (y - y0) * dy;
    const cost = ahead + 8 * Math.abs((y - y0) * dx - (x - x0) * dy);
    if (ahead > 1 && cost < best.cost) best = { index, cost };
  }
  return best.index;
}
