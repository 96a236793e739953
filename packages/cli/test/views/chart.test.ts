import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { and, createMachine, not, or } from 'xstate';
import { PROTOCOLS } from '../../src/protocols/index.js';
import { mermaidChart } from '../../src/views/chart.js';
import { scratchProject } from '../support/project.js';

test('a chart has nested states, and each arrow in the state that holds both its ends', () => {
  const machine = createMachine({
    id: 'm',
    initial: 'open',
    states: {
      open: {
        initial: 'a',
        states: {
          a: { always: { guard: and(['x', or(['y', not('z')])]), target: 'b' } },
          b: { on: { quit: '#m.end', noted: { actions: 'record' } } },
        },
      },
      end: { type: 'final' },
    },
  });
  expect(mermaidChart(machine)).toBe(`stateDiagram-v2
  state "open" as open {
    state "a" as open_a
    state "b" as open_b
    [*] --> open_a
    open_a --> open_b: x and (y or not z)
  }
  state "end" as end
  [*] --> open
  open_b --> end: quit
  end --> [*]`);
});

test.each(Object.keys(PROTOCOLS))(
  'docs/%s.md has the current chart (`npm run charts` updates it)',
  async (protocol) => {
    const { stdout } = await scratchProject({ git: false }).plenum(['chart', protocol]);
    const page = fs.readFileSync(
      new URL(`../../../../docs/${protocol}.md`, import.meta.url),
      'utf8',
    );
    expect(stdout).toMatch(/^stateDiagram-v2\n.* --> /s);
    expect(page).toContain(`\`\`\`mermaid\n${stdout}\`\`\``);
  },
);
