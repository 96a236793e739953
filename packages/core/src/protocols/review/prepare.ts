import {
  agentsOf,
  MOST_ATTEMPTS,
  need,
  readInputs,
  recordOf,
  UsageError,
} from '../../authoring.js';
import type { AgentRecord, Host, Parent, RunPlace, Subject } from '../../authoring.js';
import { byteLength, LIMITS, scrubSecrets, secretsIn, sha256 } from '../../text.js';
import { earlierFindings } from './memory.js';
import { invalid, requestOf, settingsOf, type ReviewOptions } from './options.js';
import { splitSubject } from './parts.js';
import type { StoredReview } from './record.js';
import type { ReviewOutcome } from './result.js';

/** What would be reviewed, and what that will cost in calls. */
export interface ReviewPlan {
  subject: string;
  agents: AgentRecord[];
  files: string[];
  notReviewed: { file: string; why: string }[];
  /** Into how many parts the subject is split, so that each fits one call. */
  parts: number;
  /** If nobody finds anything. */
  fewestCalls: number;
  /** If every reply is valid. */
  mostTurns: number;
  /** As `mostTurns`, but if every turn uses up its repairs and retries. At most `maxCalls`. */
  mostCalls: number;
  warnings: string[];
}

export async function prepare(
  options: ReviewOptions,
  host: Host,
  place: RunPlace,
  parent?: Parent<ReviewOutcome>,
) {
  const [agents] = agentsOf(options, 'agents', options.agents);
  if (agents.length === 0 || agents.length > LIMITS.agents) {
    throw invalid(
      `A review takes 1 to ${LIMITS.agents} reviewers, not ${agents.length}.`,
      'Two or three is usual.',
    );
  }
  const request = requestOf(options);
  const settings = settingsOf(options);
  const located = (paths: readonly unknown[] = []) =>
    paths.flatMap(
      (it) => (typeof it === 'string' && host.files?.resolve(options.cwd ?? '.', it)) || [],
    );
  const documents = located(options.files);
  const { context, output, warnings } = await readInputs(options, place, documents);
  const { output: sarif } = await readInputs(
    { ...options, context: [], output: options.sarif },
    place,
    [...documents, ...located(options.context)],
  );
  if (sarif !== null && sarif === output)
    throw invalid(
      'The markdown and the SARIF would be written to the same file.',
      'Give each its own.',
    );

  const ownFiles = [output, sarif, place.dir].filter((file) => file !== null);
  const freeze = () => need(host, 'subjects', 'A review').freeze(request, options, ownFiles);
  const subject = await subjectOf(place, freeze);
  const text = JSON.stringify({ ...subject, warnings: [] });
  const parts = splitSubject(subject, settings.partBytes);
  const reproduce = await mayReproduce(options, host, subject);
  if (settings.post && subject.request)
    await need(host, 'comments', '`post`').check(subject.request, options);
  const earlier = await earlierFindings(options, host, subject, parts, parent?.result.findings);
  warnings.push(...subject.warnings, ...earlier.warnings);
  if (options.setup !== undefined && !reproduce)
    warnings.push('`setup` only prepares reproductions, so it is not run.');
  if (byteLength(settings.focus) > LIMITS.inputBytes)
    throw invalid('The focus is larger than 1 MiB.', 'Shorten it.');

  const reviewers = agents.map(({ id }) => id);
  const chosen = {
    reviewers,
    reproduce,
    context: context.map((it) => ({ ...it, text: sha256(it.text) })),
  };
  const input: StoredReview = {
    ...{
      ...chosen,
      subject: sha256(text),
      head: subject.head ?? sha256(text),
      parts: parts.length,
    },
    settings: {
      ...settings,
      focus: scrubSecrets(settings.focus, secretsIn(options.env ?? host.env ?? {})),
    },
    earlier: earlier.findings,
    sarif,
  };
  const turns = agents.length * parts.length;
  const forecast: ReviewPlan = {
    ...{ subject: subject.title, agents: agents.map(recordOf), parts: parts.length, warnings },
    files: subject.files.filter(({ skipped }) => !skipped).map(({ path }) => path),
    notReviewed: notReviewed(subject),
    ...{ fewestCalls: turns, mostTurns: 2 * turns },
    mostCalls: Math.min(2 * turns * MOST_ATTEMPTS, options.budget?.maxCalls ?? Infinity),
  };
  return {
    ...{ input, agents, output, warnings, forecast, usesProject: subject.views !== undefined },
    identity: { ...chosen, request, settings, sarif, subject: input.subject },
    texts: [text, ...context.map((it) => it.text), ...earlier.texts],
  };
}

export function notReviewed({ files }: Subject): ReviewPlan['notReviewed'] {
  return files.flatMap(({ path, skipped }) => (skipped ? { file: path, why: skipped } : []));
}

/**
 * An unfinished review goes on with the subject that it stored. For a finished one the subject is
 * read again, so that its result is never returned for code that has changed since.
 */
async function subjectOf({ journal }: RunPlace, freeze: () => Promise<Subject>): Promise<Subject> {
  const manifest = await journal.readManifest();
  const hash = (manifest?.input as Partial<StoredReview> | undefined)?.subject;
  if (hash === undefined || manifest?.finishedAfter !== undefined) return freeze();
  const frozen = JSON.parse(await journal.texts.get(hash)) as Subject;
  const now = await freeze().catch(() => undefined);
  if (sha256(JSON.stringify({ ...now, warnings: [] })) === hash) return frozen;
  return {
    ...frozen,
    warnings: ['The subject has changed. This run goes on with it as it was at the start.'],
  };
}

async function mayReproduce(
  options: ReviewOptions,
  host: Host,
  subject: Subject,
): Promise<boolean> {
  if (!options.reproduce) return false;
  if (!subject.views) {
    throw new UsageError('NO_PROJECT', 'There is no code to run reproductions on.', {
      next: 'Review it in the repository that it belongs to, or leave out --reproduce.',
    });
  }
  const sandbox = need(host, 'sandbox', '`reproduce`');
  if (options.reproduce !== 'unsandboxed') await sandbox.check(options);
  return true;
}
