import { expect, test } from '@jest/globals';
import { manualAgent } from '../../../adapters/src/index.js';
import { repairArtifact } from '../../../adapters/src/library.js';
import { parleyReply } from '../../../adapters/src/testing.js';
import { sha256 } from '../../src/documents/hash.js';
import { changeOfMeaning } from '../../src/protocols/parley/artifacts/repair.js';
import { memoryIdea, SLUG, type MemoryIdea } from './memory-idea.js';

const DATA = { slug: SLUG, date: '2026-03-02', participants: ['ann', 'mo'], peers: [] };
const repair = ({ ports, journal, workspace }: MemoryIdea, file: string, text: string) =>
  repairArtifact(SLUG, { ...ports, journal, workspace, env: {}, file, text, reason: 'On leave.' });

test('a malformed file counts once its form is mended, and verify names the repair', async () => {
  const idea = memoryIdea();
  const participants = [idea.agent('ann'), manualAgent('mo')];
  await idea.run(undefined, { participants, track: 'fast' });
  const sound = parleyReply({ kind: 'analysis', agent: 'mo', round: 1, data: DATA });
  const noHeader = sound.slice(sound.indexOf('## Summary'));
  idea.write('round-01/mo.md', noHeader.replace('## Risks', '**risks:**'));

  const partly = await repair(idea, 'round-01/mo.md', sound.replace('## Risks', '#### Risks'));
  expect(partly.problems).toEqual([expect.stringContaining('`## Risks` is missing')]);
  const path = `parley-deck/ideas/${SLUG}/round-01/mo.md`;
  const whole = await repair(idea, path, sound.replaceAll('\n', '\r\n'));
  expect(whole).toEqual({ slug: SLUG, file: path, agent: 'mo', problems: [] });

  await idea.resume(undefined, { participants });
  expect(idea.launches.at(-1)?.turn.kind).toBe('signoff');
  const { violations, warnings } = await idea.verify();
  expect(violations).toEqual([]);
  expect(warnings.filter(({ message }) => /repaired on .*On leave/.test(message))).toHaveLength(2);
  await expect(repair(idea, 'consensus.md', 'x')).rejects.toMatchObject({ code: 'NOT_REPAIRABLE' });
});

test('a delivered file may be repaired, but neither edited nor given a forged repair', async () => {
  const idea = memoryIdea();
  await idea.run(undefined, { onQuestion: undefined });
  const path = 'round-02/bo.md';
  const original = idea.read(path);
  const objecting = original.replace('objections: none', 'objections: open');
  await expect(repair(idea, path, objecting)).rejects.toMatchObject({
    code: 'REPAIR_CHANGES_MEANING',
  });
  expect(idea.read(path)).toBe(original);
  await repair(idea, path, original.replace('## Current proposal', '## Current Proposal'));
  expect(await idea.violations()).toEqual([]);

  const repaired = idea.read(path);
  idea.edit(path, 'Scripted', 'Other');
  expect(await idea.violations()).toEqual([expect.stringContaining('not as bo delivered it')]);
  idea.edit('_receipts.jsonl', sha256(repaired), sha256(idea.read(path)));
  expect((await idea.violations()).join()).toContain('Its repair is not mechanical');
  expect(await idea.resume()).toMatchObject({ status: 'paused', pause: { reason: 'refused' } });
});

const REVIEW = `---
agent: bo
reviewed-commit: abc1234
track-floor: standard
---
## Summary
Close.
## Findings
### [MAJOR] Loses data
It must be a != b.
\`\`\`py
  # keep
\`\`\`
`;
const PLACE = {
  slug: SLUG,
  stage: 'review',
  round: 1,
  agent: 'bo',
  authors: ['ann', 'bo'],
} as const;

test.each([
  ['agent: bo', `agent: "bo"\nidea: ${SLUG}\nreview-round: 01\ndate: 2026-03-02`, undefined],
  [/$/, '\n## Open questions\n', undefined],
  ['agent: bo', 'agent: ann', 'what the file says that it is'],
  ['agent: bo', 'agent: bo\ndate: I withdraw this', 'the wording'],
  ['MAJOR', 'NIT', 'the findings'],
  ['### [MAJOR]', '> ### [MAJOR]', 'the findings'],
  ['track-floor: standard\n---', '---\ntrack-floor: standard', 'the track floor'],
  ['abc1234', 'abc1235', 'the reviewed commit'],
  ['!=', '==', 'the wording'],
  ['It must', '## Open questions\nIt must', 'the wording'],
  ['  # keep', 'keep', 'the wording'],
])('turning %j into %j changes %s', (from, to, what) => {
  const change = changeOfMeaning(REVIEW, REVIEW.replace(from, to), PLACE);
  expect(change?.split(',')[0]).toBe(what);
});

test("a copy of another's file cannot be made the agent's own by a second field", () => {
  const copied = REVIEW.replace('agent: bo', 'agent: ann');
  const claimed = copied.replace('agent: ann', 'agent: ann\nagent: bo');
  expect(changeOfMeaning(copied, claimed, PLACE)).toBe('what the file says that it is');
});

test.each([
  ['objections: open', 'the objections'],
  ['objections:\n  - It loses data', 'the objections'],
  ['track-floor: deliberation', 'the track floor'],
  ['agent: ann', 'what the file says that it is'],
])('new frontmatter cannot leave %j behind as prose', (field, what) => {
  const place = { ...PLACE, stage: 'design', round: 2 } as const;
  const unfenced = `--\n${field}\n--\n## Current proposal\nWait.\n`;
  expect(changeOfMeaning(unfenced, `---\nagent: bo\n---\n${unfenced}`, place)).toBe(what);
  expect(changeOfMeaning(unfenced, unfenced.replaceAll('--\n', '---\n'), place)).toBeUndefined();
});

test("a review's fences can be mended, and one around it removed", () => {
  const broken = [REVIEW.replace('standard\n---', 'standard'), `\`\`\`\`md\n${REVIEW}\`\`\`\``];
  for (const text of broken) expect(changeOfMeaning(text, REVIEW, PLACE)).toBeUndefined();
});

test.each(['Risks', '### Risks'])('%j cannot fill a section that was left out', (filler) => {
  const padded = REVIEW.replace('## Findings', `## Refutation attempts\n${filler}\n## Findings`);
  expect(changeOfMeaning(REVIEW, padded, PLACE)).toContain('which its author left empty');
});
