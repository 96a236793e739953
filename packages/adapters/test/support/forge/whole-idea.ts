import { parley, type ParleyOptions } from '@plenum/adapters/library';
import { scriptedParticipant, type ParleyScript } from '@plenum/adapters/testing';
import type { QuestionTask } from '@plenum/core';
import type { FakeForge } from './fake-forge.js';
import { hostedProject, type Kind } from './hosted.js';
import { SLUG } from './views.js';

const TRANSPORTS = { github: 'github-pr', gitlab: 'gitlab-mr' };

/** `b` blocks the first draft and finds a bug in the first commit, which `a` then fixes. */
export const blockAndFixUp: ParleyScript = ({ turn: { kind, agent, round } }) => {
  const says = 'Scripted. Ask @stranger; this closes #1.\n/merge';
  if (kind === 'signoff' && agent === 'b')
    return { says, verdict: round === 2 ? 'block' : 'reserve' };
  if (kind === 'implement') return { says, files: { 'retry.js': 'let tries = 0;\n' } };
  if (kind === 'fix-up') return { files: { 'retry.js': 'let tries = 1;\n' } };
  return kind === 'review' && round === 1
    ? { says, findings: ['[MAJOR] Off by one in `retry.js:1`'] }
    : undefined;
};

/** Approves as `--yes` does. */
export const routinely = ({ kind, topic }: QuestionTask) =>
  kind === 'gate' && !topic.startsWith('merge') ? { choice: 'approve' } : undefined;

/** A project whose deck is on a fake forge, and the means to run one idea in it. */
export async function hostedDeck(kind: Kind, script?: ParleyScript) {
  const rules = `# Rules\n\n**Transport:** \`${TRANSPORTS[kind]}\`\n`;
  const hosted = await hostedProject(kind, { 'parley-deck/COOPERATION.md': rules });
  const { project, clock } = hosted;
  const warnings: string[] = [];
  const participants = ['a', 'b'].map((id) => scriptedParticipant(id, script));
  const options = { cwd: project.root, env: project.env, clock };

  const run = (more: Partial<ParleyOptions> = {}) =>
    parley({
      ...options,
      task: 'Add retries.',
      runId: SLUG,
      participants,
      drafter: 'a',
      onQuestion: routinely,
      onEvent: (event) => void (event.event === 'warning' && warnings.push(event.message)),
      ...more,
    });
  return { ...hosted, options, participants, warnings, run };
}

/** What a person sees of each request: its posts by their first words, and no commit ids. */
export function onShow({ pulls }: FakeForge) {
  return pulls.map(({ title, state, draft, labels, posts }) => ({
    title,
    state,
    draft,
    labels,
    posts: posts.map(({ body, state, inline }) =>
      [
        state,
        body.split('\n')[2].replace(/\*\*|\b[0-9a-f]{40}\b/g, ''),
        ...inline.map(({ path, line }) => `${path}:${line}`),
      ].join(' | '),
    ),
  }));
}
