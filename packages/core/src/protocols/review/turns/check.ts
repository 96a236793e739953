import { accepted, frame, schemaOf } from '../../../authoring.js';
import type { JsonObject, Launcher, TurnSpec } from '../../../authoring.js';
import { severityOf } from '../../../findings/severity.js';
import { paragraphs, scrubSecrets, shuffle } from '../../../text.js';
import type { Tracked, Verdict } from '../context.js';
import { readJson, type FindingText, type ReviewScope } from '../record.js';
import { runsOf } from '../reproduce.js';
import type { CheckTask } from '../tasks.js';
import compiled from './check.generated.js';
import { material, SEVERITY_SCALE } from './material.js';

const TASK = `# Your turn

Test each finding against the subject itself. Trace the input that it names through the lines, and do not take \
its account of them on trust. How sure it sounds, and whether you saw it yourself, count for nothing.

Give one verdict for each finding, and your "reason" first: the lines that decide it, in a sentence or two.
- "confirm": you traced it, it goes wrong as the finding says, and this work causes that or should have handled it.
- "refute": you can show that it is no defect of this work: name the line that prevents it or the fact that it gets wrong, \
or show that it was so before, or that the behaviour is plainly what the work sets out to do. Being minor refutes nothing.
- "unsure": it turns on something that you cannot see.

Add "duplicateOf" with the id of another finding, or of one of your own, if one fix would mend both. Add "severity" only if \
it is worse than it says. ${SEVERITY_SCALE}`;

const EVIDENCE = `Plenum ran each "reproduction" itself, and "runs" has what came out. "reproduced" means that it failed \
on this work and passed on the control. Judge whether it fails for the reason that is claimed, and whether what it \
asserts is right. "not-reproduced" may only mean a poor script, so it refutes nothing by itself.`;

const EARLIER = `One that is marked "earlier" was found in an earlier version of this work. Confirm it if it is still \
there, and refute it only if you can see that it is mended.`;

interface CheckReply {
  verdicts: {
    finding: string;
    reason: string;
    verdict: Verdict['verdict'];
    duplicateOf?: string | null;
    severity?: string | null;
  }[];
}

/** A reviewer tests the others' findings. It is told no author, and no other checker's verdict. */
export async function checkTurn(
  task: CheckTask,
  scope: ReviewScope,
  delivery: Launcher['delivery'],
): Promise<TurnSpec<{ verdicts: Verdict[]; reasons: string }, CheckReply>> {
  const { prompt, data, terms } = await material(scope, task.part, delivery);
  const all = scope.context.findings.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const asked = all.filter(({ id }) => task.findings.includes(id));
  const mine = all.filter(
    (it) => !it.earlier && it.raisedBy.includes(task.agent) && !asked.includes(it),
  );
  const findings = await Promise.all(shuffle(asked, task.id).map((it) => show(it, scope)));
  // A checker sees its own findings only to spot duplicates, so reproductions and runs are left
  // out.
  const own = (await Promise.all(mine.map((it) => show(it, scope)))).map((finding) => ({
    ...finding,
    reproduction: undefined,
    runs: undefined,
  }));
  const listing = (label: string, entries: JsonObject[]) =>
    frame(label, entries.map((it) => JSON.stringify(it)).join('\n'));

  return {
    prompt: paragraphs(
      prompt,
      `# The findings to check\n\nTheir order means nothing.\n${listing('findings', findings)}`,
      asked.some(({ evidence }) => evidence) && EVIDENCE,
      asked.some(({ earlier }) => earlier) && EARLIER,
      own.length > 0 &&
        `# Your own findings\n\nOthers check these. Give no verdict on them.\n${listing('own', own)}`,
      TASK,
    ),
    data: { ...data, findings, own },
    schema: schemaOf<CheckReply>(compiled),
    ...terms,
    async accept({ json: { verdicts } }) {
      const problems = problemsOf(
        verdicts,
        task.findings,
        [...asked, ...mine].map(({ id }) => id),
      );
      if (problems.length > 0) return { ok: false, problems };
      const reasons = Object.fromEntries(
        verdicts.map((it) => [it.finding, scrubSecrets(it.reason.trim())]),
      );
      return accepted({
        verdicts: verdicts.map(({ finding, verdict, duplicateOf, severity }) => {
          return {
            finding,
            verdict,
            duplicateOf: duplicateOf || undefined,
            severity: severityOf(severity ?? ''),
          };
        }),
        reasons: await scope.texts.put(JSON.stringify(reasons)),
      });
    },
  };
}

async function show(
  { id, text, evidence = 'none', earlier }: Tracked,
  scope: ReviewScope,
): Promise<JsonObject> {
  const { severity, title, body, fix, reproduction, place, named } = await readJson<FindingText>(
    scope,
    text,
  );
  const runs = runsOf(id, scope).map(({ name, exitCode, output }) => ({
    on: name,
    exitCode,
    output,
  }));
  return {
    ...{
      id,
      severity,
      title,
      file: named,
      line: place?.line ?? null,
      body,
      fix,
      evidence,
      earlier,
    },
    ...(reproduction && { reproduction: { ...reproduction } }),
    ...(runs.length > 0 && { runs }),
  };
}

function problemsOf(
  verdicts: CheckReply['verdicts'],
  asked: readonly string[],
  known: readonly string[],
): string[] {
  const unjudged = new Set(asked);
  const surplus = verdicts.filter(({ finding }) => !unjudged.delete(finding));
  const unexplained = verdicts.filter(
    ({ verdict, reason }) => verdict === 'refute' && !/[\p{L}\p{N}]/u.test(reason),
  );
  const unknownDuplicates = verdicts.filter(
    ({ duplicateOf }) => duplicateOf && !known.includes(duplicateOf),
  );
  const idsOf = (some: CheckReply['verdicts']) => some.map(({ finding }) => finding).join(', ');
  return [
    unjudged.size > 0 && `These findings have no verdict: ${[...unjudged].join(', ')}.`,
    surplus.length > 0 && `These are not yours to check, or have two verdicts: ${idsOf(surplus)}.`,
    unexplained.length > 0 && `Refuting needs a reason: ${idsOf(unexplained)}.`,
    unknownDuplicates.length > 0 &&
      `"duplicateOf" must be the id of a finding that you were shown: ${idsOf(unknownDuplicates)}.`,
  ].filter((problem) => problem !== false);
}
