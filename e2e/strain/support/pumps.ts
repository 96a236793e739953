import { RegExpParser, type AST } from '@eslint-community/regexpp';

/** A text of this form makes a backtracking matcher go round one loop for long, and then fail. */
export interface Pump {
  start: string;
  unit: string;
}

const CANDIDATES = [...' a1\n\tA-_*#`.:/([{<"\'|,=@—é'];

/** For each open-ended loop of a pattern: texts that reach it, and then feed it or reach it anew. */
export function pumpsFor({ source, flags }: RegExp): Pump[] {
  const pattern = new RegExpParser().parsePattern(source, 0, source.length, {
    unicode: flags.includes('u'),
  });
  const pumps = new Map<string, Pump>();
  const add = (start: string, unit: string) =>
    unit !== '' && pumps.set(`${start}\0${unit}`, { start, unit });

  const membersOf = (node: AST.Element): string[] => {
    if (node.type === 'Character') return [String.fromCodePoint(node.value)];
    const member = new RegExp(`^${node.raw}$`, flags.replace(/[gym]/g, ''));
    const own = [...node.raw].filter((it) => it > '~');
    return [...CANDIDATES, ...own].filter((it) => member.test(it));
  };

  /** A few of the shortest texts that the node matches. */
  const samplesOf = (node: AST.Element): string[] => {
    if (node.type === 'Quantifier') return [(samplesOf(node.element)[0] ?? '').repeat(node.min)];
    if (node.type === 'Assertion' && (node.kind !== 'lookbehind' || node.negate)) return [''];
    if (node.type === 'Backreference') return [''];
    if (!('alternatives' in node)) return membersOf(node);
    return node.alternatives.map(({ elements }) =>
      elements.map((it) => samplesOf(it)[0] ?? '').join(''),
    );
  };

  function visit(node: AST.Element | AST.Pattern, start: string): void {
    if (node.type === 'Quantifier') {
      for (const unit of node.max === Infinity ? samplesOf(node.element) : []) {
        add(start, unit);
        add('', start + unit);
      }
      visit(node.element, start);
    } else if ('alternatives' in node) {
      for (const { elements } of node.alternatives) {
        let reached = start;
        for (const element of elements) {
          visit(element, reached);
          reached += samplesOf(element)[0] ?? '';
        }
        // A loop may also feed on what should follow it.
        for (const loop of elements.filter(
          (it) => it.type === 'Quantifier' && it.max === Infinity,
        )) {
          const at = elements.indexOf(loop);
          const textOf = (part: AST.Element[]) => part.map((it) => samplesOf(it)[0] ?? '').join('');
          add(start + textOf(elements.slice(0, at)), textOf(elements.slice(at, at + 2)));
        }
      }
    }
  }
  visit(pattern, '');
  return [...pumps.values()];
}
