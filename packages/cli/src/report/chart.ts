import type { Chart } from '@plenum/adapters/library';
import type { AnyStateNode } from 'xstate';
import { ancestors, descendants, transitionsOf } from '../views/chart.js';
import { aside, markup, section, type Markup } from './markup.js';

// States stand in one column, in the machine's order. An arrow to the next state runs straight,
// one that skips ahead bends to the right, and one that goes back bends to the left.
const WIDTH = 320;
const BOX = { width: 156, height: 28 };
const PITCH = 54;
const LEFT = (WIDTH - BOX.width) / 2;

interface Arrow {
  from: number;
  to: number;
  taken: number;
  /** A record that was kept by hand can take a step that the machine does not have. */
  inMachine: boolean;
}

export function chartSection(chart: Chart): Markup {
  const { path } = chart;
  const states = statesAt(chart.machine.root, chart.depth).filter(
    (state) => path.includes(idOf(state)) || !chart.aside?.includes(idOf(state)),
  );
  const steps = path.map((id) => states.findIndex((state) => idOf(state) === id));
  const arrows = arrowsOf(states, steps, chart.depth).sort((a, b) => a.taken - b.taken);
  const told = steps.map((step) => wordsOf(states[step]?.key ?? '')).join(', ');
  const head = (id: string) =>
    markup`<marker id="${id}" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>`;
  return section(
    'chart',
    'Path taken',
    markup`<svg class="chart" viewBox="0 0 ${WIDTH} ${top(states.length - 1) + BOX.height + 2}" role="img" aria-label="${told}">
<defs>${head('head')}${head('head-taken')}</defs>${arrows.map(drawArrow)}${states.map((state, index) => drawState(state, index, steps))}</svg>`,
    aside('Pale states and arrows were not used.'),
    arrows.some(({ inMachine }) => !inMachine) &&
      aside('A dashed arrow passes over steps that left no file.'),
  );
}

function statesAt(parent: AnyStateNode, depth: number): AnyStateNode[] {
  const children: AnyStateNode[] = Object.values(parent.states);
  if (depth === 0 || children.length === 0) return [parent];
  return children.flatMap((child) => statesAt(child, depth - 1));
}

function arrowsOf(states: AnyStateNode[], steps: number[], depth: number): Arrow[] {
  return states.flatMap((state, from) => {
    // An arrow passes through a state that is not drawn.
    const targets = successorsOf(state, depth)
      .flatMap((next) => (states.includes(next) ? next : successorsOf(next, depth)))
      .map((next) => states.indexOf(next));
    return states.flatMap((_, to) => {
      const taken = steps.filter((step, at) => step === from && steps[at + 1] === to).length;
      const inMachine = targets.includes(to);
      return from !== to && (inMachine || taken > 0) ? [{ from, to, taken, inMachine }] : [];
    });
  });
}

/**
 * The states that can follow this one, by its own transitions or those of a child or an ancestor.
 */
function successorsOf(state: AnyStateNode, depth: number): AnyStateNode[] {
  const atDepth = (target: AnyStateNode): AnyStateNode => {
    if (target.parent && target.path.length > depth) return atDepth(target.parent);
    const [entered] = target.type === 'compound' ? target.initial.target : [];
    return entered && target.path.length < depth ? atDepth(entered) : target;
  };
  if (state.type === 'final') return [];
  return [state, ...descendants(state), ...ancestors(state)]
    .flatMap(transitionsOf)
    .flatMap(({ target = [] }) => target.map(atDepth));
}

function drawArrow({ from, to, taken, inMachine }: Arrow): Markup {
  const kind = taken === 0 ? 'arrow' : inMachine ? 'arrow taken' : 'arrow taken skips';
  if (to === from + 1) {
    return markup`<path class="${kind}" d="M${WIDTH / 2} ${top(from) + BOX.height}V${top(to) - 1}"/>`;
  }
  const side = to > from ? 1 : -1;
  const x = WIDTH / 2 + (side * BOX.width) / 2;
  const bend = x + side * Math.min(28 + Math.abs(to - from) * 14, LEFT * 1.3);
  const [start, end] = [middle(from) + side * 5, middle(to) - side * 5];
  return markup`<path class="${kind}" d="M${x} ${start}C${bend} ${start} ${bend} ${end} ${x + side} ${end}"/>`;
}

function drawState(state: AnyStateNode, index: number, steps: number[]): Markup {
  const visits = steps.filter((step) => step === index).length;
  const kind = steps.at(-1) === index ? 'state current' : visits > 0 ? 'state visited' : 'state';
  const radius = state.type === 'final' ? BOX.height / 2 : 6;
  return markup`<g class="${kind}"><rect x="${LEFT}" y="${top(index)}" width="${BOX.width}" height="${BOX.height}" rx="${radius}"/><text x="${WIDTH / 2}" y="${middle(index) + 4.5}">${wordsOf(state.key)}${visits > 1 && markup`<tspan dx="5">×${visits}</tspan>`}</text></g>`;
}

const top = (index: number): number => 2 + index * PITCH;
const middle = (index: number): number => top(index) + BOX.height / 2;
const idOf = ({ path }: AnyStateNode): string => path.join('.');
const wordsOf = (key: string): string => key.replace(/[A-Z]/g, (it) => ` ${it.toLowerCase()}`);
