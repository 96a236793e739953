import { accepted, frame, isObject, readJsonReply, rejected } from '../../../authoring.js';
import type { Checked, Launcher, Schema, TurnSpec } from '../../../authoring.js';
import { worstOf } from '../../../findings/severity.js';
import { paragraphs } from '../../../text.js';
import type { Raised } from '../context.js';
import { describeFinding } from '../finding.js';
import { readJson, readSubject, type FindingText, type ReviewScope } from '../record.js';
import { findTurns, type FindTask } from '../tasks.js';
import compiled from './find.generated.js';
import { material, SEVERITY_SCALE } from './material.js';
import { readFinding, type ReadFinding } from './read-findings.js';

const TASK = {
  change: `Report every defect that this change causes, or that it should have handled. For each changed line, \
ask what it did before, who relied on that, and which input now behaves otherwise. Removed code is part of the \
change: ask what it guarded against.

A finding names the input or the sequence of events that shows the defect, what happens then, and what should. \
If you cannot name one, it is no finding. Leave out taste, what a linter or a compiler finds, missing tests or \
docs, and defects that were there before. A change of behaviour that is plainly meant is no defect. \
If the change sets out to mend something and misses a case, report that, and say in the title that the case is as it was before.`,
  documents: `Report every mistake that would mislead someone who acts on these documents: a claim about the \
project that is false, a step that cannot work, a case that is not handled, two parts that contradict each other. \
Check each claim about the project against its files where you have them.

A finding names the situation in which it goes wrong, and what should stand there. Leave out style and wording.`,
};

const FIELDS = `- "summary": what you examined, in a sentence or two. No defect goes there: only "findings" is read.
- "findings": one entry for each defect, however many there are. [] is a good answer if there are none.
- "severity": ${SEVERITY_SCALE}
- "file" and "line": the line of the subject that causes it, also if the harm shows elsewhere.
- "fix": the smallest change that mends it, in words. It is optional.`;

const REPRODUCTION = `- "reproduction": give one wherever a program can show the defect. Plenum writes its "files" \
into a fresh copy of the project and runs its "command" there with sh, with no network beyond localhost. It must exit with a failure because of the \
defect, and for no other reason. Then Plenum runs it on a control, where it must exit 0: the code before the change, or, if \
you give a "patch" (a unified diff that mends the defect), the code with that. Give a patch only if the code before the change \
would fail too, as with a new function. Assert one thing, and end the process.`;

const KEEP = 'Keep every finding, and its title. If you cannot place one, give it again as it is.';

type FindReply = { findings: unknown[] } & Record<string, unknown>;

/**
 * The agent is shown a strict schema, but the check is lenient, so no malformed finding is lost.
 */
const schema: Schema<FindReply> = { json: compiled.json, check: listedFindings };

export async function findTurn(
  task: FindTask,
  scope: ReviewScope,
  delivery: Launcher['delivery'],
): Promise<TurnSpec<{ findings: Raised[] }, FindReply>> {
  const { context, texts } = scope;
  const { subject, prompt, data, terms } = await material(scope, task.part, delivery);
  const dismissed = await Promise.all(
    context.findings
      .filter((it) => it.earlier && it.dismissed !== undefined)
      .map(async ({ text, dismissed: reason }) => {
        const { named: file, title } = await readJson<FindingText>(scope, text);
        return JSON.stringify({ file, title, reason });
      }),
  );
  const read = ({ findings }: FindReply) => findings.map((entry) => readFinding(entry, subject));

  return {
    prompt: paragraphs(
      prompt,
      dismissed.length > 0 &&
        `# Settled\n\nThe person who asked has dismissed these. Do not raise them again.\n${frame('dismissed', dismissed.join('\n'))}`,
      '# Your turn',
      TASK[subject.kind],
      context.reproduce
        ? `${FIELDS}\n${REPRODUCTION} ${dependenciesNote(scope)}`
        : `${FIELDS}\n- Give no "reproduction": none will be run.`,
    ),
    ...{ data, schema, ...terms },
    async accept({ json, sentBack }) {
      const listed = read(json);
      const problems = listed.flatMap((it) => it.problems);
      const wasSentBack = sentBack.flat().includes(KEEP);
      const toMend = [
        ...unreadLists(json),
        ...(problems.length > 0 && !wasSentBack ? [...problems, KEEP] : []),
      ];
      if (toMend.length > 0) return { ok: false, problems: toMend, keep: true };

      const versions = [...(await repliesSentBack(scope, task.id)).map(read), listed];
      const findings = versions.reduce(mergeRepair).map(({ finding }) => finding);
      await Promise.all(findings.map((finding) => texts.put(JSON.stringify(finding))));
      const raised = findings.map((finding, index) =>
        describeFinding(finding, task.part, `${task.id}:${index}`),
      );
      return accepted(
        { findings: raised },
        problems.map((problem) => `${problem} It is kept as it is.`),
      );
    },
  };
}

/** Tells a reviewer whether its reproduction can use dependencies, since its own copy has none. */
function dependenciesNote({ ports }: ReviewScope): string {
  return ports.input.settings.setup === null
    ? "The project's dependencies are not installed there: use only its own files and the language's tools."
    : "The project's own setup runs there first, so you can use the dependencies that it declares.";
}

/** The findings in replies that were sent back for repair, and that were never repaired. */
export async function unmendedFindings(scope: ReviewScope) {
  const subject = await readSubject(scope);
  const lists = findTurns({ ...scope.context, missing: [] }).map(async ({ id, agent }) => {
    const versions = (await repliesSentBack(scope, id)).map(({ findings }) =>
      findings.map((entry) => readFinding(entry, subject)),
    );
    return versions.reduce(mergeRepair, []).map(({ finding }) => ({ ...finding, agent }));
  });
  return (await Promise.all(lists)).flat();
}

function listedFindings(value: unknown): Checked<FindReply> {
  if (isObject(value) && Array.isArray(value.findings)) return accepted(value as FindReply);
  // Findings under another key pass here. `accept` sends the reply back but keeps it, so that the
  // repair cannot drop them.
  if (isObject(value) && value.findings === undefined && misplacedFindings(value).length > 0)
    return accepted({ ...value, findings: [] });
  return rejected('The reply needs a list "findings".');
}

/** Entries that have a severity, but are under another key than "findings". */
function misplacedFindings(reply: Record<string, unknown>): unknown[] {
  return Object.entries(reply)
    .flatMap(([key, held]) => (key === 'findings' ? [] : held))
    .filter((entry) => isObject(entry) && 'severity' in entry);
}

/**
 * A problem for each other list or object in the reply, since a defect there would never be read.
 */
function unreadLists(reply: FindReply): string[] {
  return Object.entries(reply)
    .filter(
      ([key, held]) =>
        key !== 'findings' && typeof held === 'object' && Object.keys(held ?? {}).length > 0,
    )
    .map(
      ([key]) =>
        `Nobody reads ${JSON.stringify(key)}. Put every defect in "findings", and add no other list.`,
    );
}

async function repliesSentBack({ facts, texts }: ReviewScope, task: string): Promise<FindReply[]> {
  const kept = facts.flatMap((it) =>
    it.type === 'turn.failed' && it.task === task ? (it.reply ?? []) : [],
  );
  const replies = await Promise.all(
    kept.map(async (hash) => readJsonReply(await texts.get(hash), schema)),
  );
  return replies.flatMap((reply) =>
    reply.ok ? { findings: [...reply.value.findings, ...misplacedFindings(reply.value)] } : [],
  );
}

/**
 * Merges a repaired reply with the one before it, so that a repair can neither drop a finding nor
 * lower its severity.
 */
function mergeRepair(earlier: ReadFinding[], mended: ReadFinding[]): ReadFinding[] {
  const pairs = mended
    .flatMap((now) => earlier.map((old) => ({ old, now, fit: likeness(old.finding, now.finding) })))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit);
  const unmatched = new Set(earlier);
  const replaced = new Map<ReadFinding, ReadFinding>();
  for (const { old, now } of pairs) {
    if (!replaced.has(now) && unmatched.delete(old)) replaced.set(now, old);
  }
  const matched = mended.map((now) => {
    const old = replaced.get(now);
    if (!old?.isGraded) return now;
    return {
      ...now,
      finding: { ...now.finding, severity: worstOf(now.finding.severity, old.finding.severity) },
    };
  });
  return [...matched, ...unmatched];
}

/** How much two findings share, or 0 if they are not the same. Only one without a place can move. */
function likeness(old: FindingText, now: FindingText): number {
  const title = old.title.toLowerCase() === now.title.toLowerCase();
  const body = old.body !== '' && old.body === now.body;
  const file = old.named === now.named;
  const place = old.place !== null && file && old.place.line === now.place?.line;
  if (!(title || body) || (old.place && !place)) return 0;
  return [title, body, file, place].filter(Boolean).length;
}
