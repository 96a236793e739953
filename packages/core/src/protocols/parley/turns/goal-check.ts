import { sha256 } from '../../../documents/hash.js';
import { schemaOf } from '../../../documents/schema.js';
import { scrubSecrets } from '../../../documents/secrets.js';
import { accepted, rejected, turn } from '../../../engine/turn-definition.js';
import { wordsOf } from '../artifacts/denial.js';
import type { TurnValues } from '../machine/facts.js';
import { FINAL } from '../paths.js';
import { defineTurn } from './context.js';
import compiled from './goal-check.generated.js';
import { basePlan } from './plan.js';
import { reviewAssignment } from './review.js';

const schema = schemaOf<Pick<TurnValues['goal-check'], 'verdict' | 'reason'>>(compiled);

export const goalCheck = defineTurn(async (context) => {
  const { commit = '' } = context.record.build;
  const duty = [
    `The review has closed. Before the idea completes, check the result itself against each observable acceptance criterion of ${FINAL}. ` +
      'Trust no report. Answer `pass` if you saw every criterion met, `fail` if one is not, and `unsure` if you could not tell. ' +
      'In the reason, go through the criteria with your evidence for each.',
  ];
  const work = { ...(await reviewAssignment(context)), access: 'probe', duty } as const;
  const { saw, ...plan } = await basePlan(context, work, []);
  return turn({
    ...plan,
    schema,
    accept: ({ text, json }) => {
      const { verdict } = json;
      if (verdict === 'pass' && wordsOf(json.reason).length === 0) {
        return rejected('A `pass` needs its evidence in `reason`.');
      }
      const reason = scrubSecrets(json.reason);
      const doubt = verdict === 'unsure' ? [`The goal check was inconclusive: ${reason}`] : [];
      return accepted({ verdict, reason, commit, hash: sha256(text), saw }, doubt);
    },
  });
});
