import { expect, test } from '@jest/globals';
import { planParley } from '../../../adapters/src/library.js';
import { hasUnmarkedAlternative } from '../../src/protocols/parley/artifacts/alternatives.js';
import { memoryIdea } from './memory-idea.js';

const GERMAN =
  'Füge dem Client Wiederholungen hinzu, damit kurze Ausfälle nicht mehr zu einem Fehler führen.';
const ENGLISH = 'Make the client try again, so that a short outage no longer ends in an error.';
const DESIGN = { track: 'fast', until: 'final' } as const;

function plan(task: string, rules?: string, translate?: boolean) {
  const idea = memoryIdea(rules ? { 'COOPERATION.md': rules } : {});
  const participants = ['ann', 'bo'].map((id) => idea.agent(id));
  return planParley({ ...idea.ports, ...DESIGN, task, participants, translate });
}

test.each<[string, string?]>([
  [GERMAN],
  ['Ajoute des tentatives au client pour que les pannes courtes ne provoquent plus une erreur.'],
  ['Добавь в клиент повторные попытки, чтобы короткие сбои не приводили к ошибке.'],
  ['为HTTP客户端添加重试机制，这样短暂的故障就不会再导致请求失败。'],
  [ENGLISH, '**Language:** Deutsch'],
  [ENGLISH, '- Write in German. Be brief.'],
])('%s gets a warning', async (...[task, rules]) => {
  expect((await plan(task, rules)).warnings).toEqual([expect.stringContaining('--translate')]);
});

test.each<[string, string?]>([
  [ENGLISH],
  ['Fehler beheben'],
  ['Credit Jürgen Müller, François Lefèvre, José de la Cruz, 山田 and Łukasz Wiśniewski'],
  ['Rename holeAlleKunden, berechne_preis, src/die/der/das.ts and `nicht mehr zu einem`'],
  [`Show "${GERMAN}" on the page.\r\n\r\n\`\`\`\r\n${GERMAN}\r\n\`\`\``],
  ['fix flaky e2e: bump vite, dedupe lodash, migrate eslint config, enable tsc incremental cache'],
  [GERMAN, 'Working language: German'],
  [GERMAN, 'Language: Klingon'],
])('%s gets none', async (...[task, rules]) => {
  expect((await plan(task, rules)).warnings).toEqual([]);
});

test('a translation is one budgeted turn, which every later turn reads beside the task', async () => {
  const [without, asked] = [await plan(GERMAN), await plan(GERMAN, undefined, true)];
  expect(asked).toMatchObject({ warnings: [], fewestCalls: without.fewestCalls + 1 });

  const idea = memoryIdea();
  const { transport } = idea;
  const publish = transport.publish.bind(transport);
  transport.publish = (it) =>
    it.description.startsWith('translate') ? Promise.reject(new Error('Disk full.')) : publish(it);
  const script = ({ kind }: { kind: string }) => (kind === 'translation' ? { says: ENGLISH } : {});
  const options = { ...DESIGN, task: GERMAN, translate: true };
  await expect(idea.run(script, options)).rejects.toThrow('Disk full.');
  transport.publish = publish;

  expect((await idea.resume(script, { budget: { maxCalls: 1 } })).status).toBe('paused');
  expect((await idea.resume(script, { budget: { maxCalls: 20 } })).status).toBe('final');
  const [first, ...later] = idea.launches;
  expect(first?.turn).toMatchObject({ kind: 'translation', data: { language: 'English' } });
  for (const { turn, prompt } of later) {
    expect(turn.kind).not.toBe('translation');
    for (const part of [GERMAN, 'the task above binds', ENGLISH]) expect(prompt).toContain(part);
  }
  expect(idea.read('00-prompt.md')).toContain(GERMAN);
  expect(idea.read('00-translation.md')).toContain('translated-by: ann');
  expect(await idea.violations()).toEqual([]);
  idea.edit('00-translation.md', 'no longer', 'always');
  expect((await idea.violations()).join()).toContain('translation is not as ann delivered it');
});

test.each([
  ['- Loop: p-retry. **Constraint‑Forced**\n- Timer: `setTimeout`\n  _merely INHERITED_', false],
  ['| Loop | p-retry | constraint_forced |', false],
  ['1. Loop, forced by the task\n2. Sources consulted: package.json', false],
  ['**Inherited:**\n\n- Loop', false],
  ['None. I looked in:\n\n- package.json', false],
  ['- Loop (inherited)\n- Timer: `setTimeout`', true],
  ['The limit is enforced by hand.', true],
])('the alternatives %j lack a mark: %s', (text, lacks) => {
  const body = `## 3. existing alternatives\n\n${text}\n\n## Risks\n\nInherited bugs.`;
  expect(hasUnmarkedAlternative(body)).toBe(lacks);
});

test('a missing mark only warns, and only where it was asked for', async () => {
  const idea = memoryIdea();
  await idea.run(undefined, DESIGN);
  expect(idea.launches[0]?.prompt).toContain('`constraint-forced`');
  expect((await idea.verify()).warnings).toEqual([]);
  idea.edit('round-01/bo.md', ' (inherited)', '');
  expect((await idea.verify()).warnings).toMatchObject([{ file: expect.stringMatching(/bo.md$/) }]);
  idea.edit('_receipts.jsonl', '"asksForMarks":true,', '');
  expect((await idea.verify()).warnings).toEqual([]);
});
