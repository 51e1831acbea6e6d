/** Draws the panels that the library has chosen. */

import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ChartPanel } from "../engine/bindings";

const LETTER_WIDTH = 7;
/** The share of a category's room that its bars take. */
const FILL = 0.8;
/** On a longer line, only a point with no neighbour gets a dot. */
const MOST_DOTS = 60;

interface Point {
  at: number;
  series: number;
  value: number | undefined;
}

const colour = (series: number): string => `var(--series-${series})`;

export function Chart({ panel, height }: { panel: ChartPanel; height: number }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = holder.current;
    if (!element) return;
    let width = 0;
    const draw = (): void => {
      // It has no width once it has left the page, which can happen before a frame is drawn.
      if (element.clientWidth === width || element.clientWidth === 0) return;
      width = element.clientWidth;
      element.replaceChildren(plot(panel, width, Math.min(height, width * 0.66)));
    };
    const observer = new ResizeObserver(() => requestAnimationFrame(draw));
    draw();
    observer.observe(element);
    return () => observer.disconnect();
  }, [panel, height]);
  return (
    <figure class="chart">
      {panel.series.length > 1 && (
        <figcaption>
          {panel.series.map(({ name }, series) => (
            <span>
              <i style={{ background: colour(series) }} />
              {name}
            </span>
          ))}
        </figcaption>
      )}
      <div role="img" aria-label={`Chart of ${panel.up} by ${panel.across}`}>
        <div ref={holder} aria-hidden="true" />
      </div>
      {panel.notes.map((note) => (
        <small>{note}</small>
      ))}
    </figure>
  );
}

function plot(panel: ChartPanel, width: number, height: number): Element {
  const { kind, categories, series } = panel;
  const points = series.flatMap(({ points }, index) =>
    points.map((point, at): Point => ({ at, series: index, value: point?.[0] })),
  );
  const isAlone = ({ at, series: index }: Point): boolean =>
    !series[index]?.points[at - 1] && !series[index]?.points[at + 1];
  const dotted = categories.length <= MOST_DOTS ? points : points.filter(isAlone);
  const edge = (side: number) => (point: Point) =>
    point.at + FILL * ((point.series + side) / series.length - 0.5);
  const paint = (point: Point): string => colour(point.series);
  const tips = categories.map((category, at) => ({
    at,
    value: Math.max(...series.map(({ points }) => points[at]?.[0] ?? 0)),
    title: [
      kind === "rows" ? category : `${panel.across} ${category}`,
      ...series.flatMap(({ name, points }) => {
        const shown = points[at]?.[1];
        return shown && series.length > 1 ? `${name}: ${shown}` : (shown ?? []);
      }),
    ].join("\n"),
  }));
  const longest = Math.max(...categories.map((category) => category.length)) * LETTER_WIDTH;
  const every =
    kind === "rows" ? 1 : Math.ceil((categories.length * (longest + 12)) / (width - 60));
  const named: Plot.ScaleOptions = {
    domain: [-0.5, categories.length - 0.5],
    ticks: categories.map((_, at) => at).filter((at) => at % every === 0),
    tickFormat: (at: number) => categories[at],
    tickSize: 0,
    tickPadding: 8,
    label: panel.across,
    labelAnchor: "center",
    labelArrow: "none",
  };
  const measured: Plot.ScaleOptions = {
    grid: true,
    nice: true,
    zero: true,
    ticks: 4,
    tickSize: 0,
    tickFormat: panel.is_chance ? "~%" : undefined,
    label: panel.up,
    labelArrow: "none",
  };
  const common = { width, marginTop: 28, marginBottom: 42, style: { fontSize: "12px" } };
  if (kind === "rows") {
    const marginLeft = Math.min(longest + 12, width / 2);
    const { ticks, tickFormat } = named;
    const lineWidth = Math.max(1, (marginLeft - 10) / 12);
    const isLikely = panel.is_chance && tips.some(({ value }) => value > 0.25);
    return Plot.plot({
      ...common,
      height: 50 + categories.length * (14 + 14 * series.length),
      marginTop: 6,
      marginLeft,
      x: { ...measured, labelAnchor: "center", domain: isLikely ? [0, 1] : undefined },
      y: { domain: named.domain, reverse: true },
      marks: [
        Plot.axisY({
          ticks,
          tickFormat,
          tickSize: 0,
          lineWidth,
          textOverflow: "ellipsis",
          label: null,
        }),
        Plot.rect(points, { y1: edge(0), y2: edge(1), x1: 0, x2: "value", fill: paint }),
        Plot.tip(tips, Plot.pointerY({ y: "at", x: "value", title: "title" })),
      ],
    });
  }
  const marks =
    kind === "lines"
      ? [
          Plot.line(points, { x: "at", y: "value", z: "series", stroke: paint, strokeWidth: 2 }),
          Plot.dot(dotted, { x: "at", y: "value", fill: paint, r: 3 }),
        ]
      : [Plot.rect(points, { x1: edge(0), x2: edge(1), y1: 0, y2: "value", fill: paint })];
  return Plot.plot({
    ...common,
    height,
    marginLeft: 44,
    x: named,
    y: measured,
    marks: [
      ...marks,
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      Plot.tip(tips, Plot.pointerX({ x: "at", y: "value", title: "title", maxRadius: 200 })),
    ],
  });
}
