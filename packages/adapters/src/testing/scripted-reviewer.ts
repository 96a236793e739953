import { functionAgent, type Agent, type FunctionTurn } from '@plenum/core';

/** What a scripted reviewer does in one turn. By default it finds nothing and confirms everything. */
export interface ReviewMove {
  /** In a `find` turn. Whatever is left out is filled in, with line 1 of the first file. */
  findings?: readonly Record<string, unknown>[];
  /** In a `check` turn, by the finding's title or for all. */
  verdicts?: Verdict | Readonly<Record<string, Verdict>>;
  /** A raw reply, which overrides the other fields. */
  reply?: string | object;
}

type Verdict = 'confirm' | 'refute' | 'unsure';

export type ReviewScript = (
  turn: FunctionTurn,
) => ReviewMove | undefined | Promise<ReviewMove | undefined>;

/** A scripted reviewer. It calls no model. */
export function scriptedReviewer(id: string, script: ReviewScript = () => undefined): Agent {
  const reply = async (turn: FunctionTurn): Promise<string | object> => {
    const { findings = [], verdicts = {}, reply: whole } = (await script(turn)) ?? {};
    const data = turn.data as { files: string[]; findings?: { id: string; title: string }[] };
    if (whole !== undefined) return whole;
    if (turn.kind === 'find') {
      const usual = {
        severity: 'MAJOR',
        title: 'A scripted finding',
        file: data.files[0],
        line: 1,
      };
      return {
        summary: 'A scripted review.',
        findings: findings.map((it) => ({ ...usual, body: 'It is scripted.', ...it })),
      };
    }
    const verdictOn = (title: string) =>
      typeof verdicts === 'string' ? verdicts : (verdicts[title] ?? 'confirm');
    return {
      verdicts: data.findings?.map(({ id: finding, title }) => {
        return { finding, reason: 'A scripted reason.', verdict: verdictOn(title) };
      }),
    };
  };
  return functionAgent(id, reply, { model: 'scripted' });
}
