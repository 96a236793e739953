import { frame, FRAMING_RULE, modelFamily, rejected } from '../../../authoring.js';
import type { Launcher, TurnSpec } from '../../../authoring.js';
import type { TurnTask } from '../../../engine/task.js';
import { hasWords, normalizeText, oneLine, paragraphs, scrubSecrets } from '../../../text.js';
import type { AnswerValue } from '../context.js';
import { backgroundOf, type Answer, type PanelScope } from '../record.js';
import compiled from './answer.generated.js';
import { forgiving, listOf } from './forgiving.js';
import { material, TURN_TIMEOUT_MS } from './material.js';

const OPENING = `Someone has put one question to several agents, apart, to see where they differ. Nobody \
seeks agreement, so give your own best answer, and not the one that you expect of the others.`;

const TASK = `# Your turn

- "answer": your answer to the question, in markdown and in its language. Lead with the conclusion, and be as short as the \
question allows. Say what you assume, and what you do not know.
- "claims": the conclusion, and everything that it rests on or rules out, one sentence each. Only the claims are compared \
with the others', shuffled, so each must make one point and be clear without the rest.

Never name yourself or your model.`;

const RESEARCH =
  'Your working directory is a copy of the project. Read what bears on the question, and change nothing.';

const NO_CLAIMS = '"claims" is empty. List your conclusion and what it rests on.';

/** The prompt holds no other agent's answer or name. */
export async function answerTurn(
  { agent }: TurnTask,
  scope: PanelScope,
  delivery: Launcher['delivery'],
): Promise<TurnSpec<AnswerValue, Answer>> {
  const { context, texts, ports } = scope;
  const { question, earlier, asking } = await material(scope);
  const background = (await backgroundOf(ports.input, earlier, texts)).map(
    ({ name, text }) => `${JSON.stringify(name)}\n${frame('file', text)}`,
  );
  const own = earlier?.answers.find((it) => it.agent === agent)?.answer ?? null;
  const { questions = [], comparison = null } = earlier ?? {};
  const readsProject = ports.input.research && delivery === 'workspace';
  const { model, adapter } = ports.agents.find(({ id }) => id === agent) ?? {};

  return {
    prompt: paragraphs(
      OPENING,
      FRAMING_RULE,
      background.length > 0 && paragraphs('# Background', ...background),
      asking,
      comparison !== null &&
        `# How the answers to the question before compared\n\nHow many held a point does not make it right.\n${frame('comparison', JSON.stringify(comparison, null, 1))}`,
      own !== null && `# Your answer to the question before\n\n${frame('your answer', own)}`,
      readsProject && RESEARCH,
      TASK,
    ),
    data: { question, ...(earlier && { earlier: { questions, answer: own, comparison } }) },
    schema: forgiving<Answer>(compiled, (reply) =>
      'claims' in reply ? { ...reply, claims: listOf(reply.claims) } : reply,
    ),
    example: '{"answer": "...", "claims": ["...", "..."]}',
    readsProject,
    timeoutMs: TURN_TIMEOUT_MS,
    // `family` is not compared, because the agent may have been given another model since.
    matches: (a, b) => a.said === b.said && a.hasClaims === b.hasClaims,
    async accept({ json, sentBack }) {
      const answer = scrubSecrets(normalizeText(json.answer).trim());
      const lines = json.claims.filter(hasWords).map((claim) => scrubSecrets(oneLine(claim)));
      const claims = [...new Set(lines)];
      const hasClaims = claims.length > 0;
      if (!hasWords(answer)) return rejected('"answer" is blank.');
      // Claims are asked for once more. If there are still none, the answer is kept without them.
      if (!hasClaims && context.comparer !== null && sentBack.length === 0)
        return rejected(NO_CLAIMS);
      const said = await texts.put(JSON.stringify({ answer, claims }));
      const value = { said, hasClaims, family: modelFamily(model, adapter) };
      return { ok: true, value, shown: answer };
    },
  };
}
