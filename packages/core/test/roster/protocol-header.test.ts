import { expect, test } from '@jest/globals';
import { transportIn, withTransport } from '../../src/roster/protocol-view.js';
import { readRosterTable } from '../../src/roster/roster-table.js';

const KNOWN = ['local-dir', 'github-pr', 'gitlab-mr'];
const protocol = (line: string): string =>
  `# Rules\n\n${line}\n\n## Purpose\n\nTransport: by rail.\n`;

test.each([
  '**Transport:** `github-pr`',
  '**transport:** `GitHub-PR`',
  '**TRANSPORT**: github_pr',
  'Transport: GitHub PR',
  '- __Transport:__ "github-pr" (was local-dir)',
  ' **Transport :**\u00A0`github–pr`\r',
  '<!-- **Transport:** `local-dir` -->\n**Transport:** `github-pr`',
])('%j names github-pr', (line) => {
  expect(transportIn(protocol(line), KNOWN)).toBe('github-pr');
});

test.each([
  '**Transport:** `github`',
  '**Transport:** `gihtub-pr`',
  '**Transport:**',
  '**Transprot:** `github-pr`',
  '| Transport | github-pr |',
  '**Transport:** `github-pr`\n**Transport:** `local-dir`',
])('%j is refused by its line', (line) => {
  const lines = line.split('\n');
  expect(() => transportIn(protocol(line), KNOWN)).toThrow(
    `Line ${2 + lines.length} of COOPERATION.md`,
  );
  expect(() => transportIn(protocol(line), KNOWN)).toThrow(lines.at(-1));
});

test.each([
  '',
  '**Transport:** `<transport-choice>` (pick one of local-dir | github-pr | gitlab-mr)',
])('%j names none', (line) => {
  expect(transportIn(protocol(line), KNOWN)).toBeUndefined();
});

test('a line in another spelling is replaced, and not doubled', () => {
  expect(withTransport(protocol('transport: local-dir'), 'gitlab-mr')).toBe(
    protocol('**Transport:** `gitlab-mr`'),
  );
});

test('the roster table is found under a header in another spelling', () => {
  const table =
    '| **agent-id** | **Work space** | **State** |\n| - | - | - |\n| `bo` | . | inactive |';
  expect(readRosterTable(table)).toMatchObject([{ id: 'bo', active: false, workspace: '.' }]);
});
