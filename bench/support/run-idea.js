import path from 'node:path';
import { parley } from '../../dist/lib/plenum.js';
import { scriptedParticipant } from '../../dist/lib/testing.js';
import { stanceIn } from './parley-stance.js';

/** Runs an idea to its end, or as far as the budget goes, and returns its folder. */
export async function runIdea({ cwd, env }, slug, budget) {
  const script = ({ turn }) => stanceIn(turn);
  const participants = ['a', 'b', 'c'].map((id) => scriptedParticipant(id, script));
  const onQuestion = () => ({ choice: 'approve' });
  await parley({
    cwd,
    env,
    slug,
    task: 'Add a change',
    checks: 'true',
    participants,
    budget,
    onQuestion,
  });
  return path.join(cwd, 'parley-deck/ideas', slug);
}
