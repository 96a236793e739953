import type { Field } from '../../documents/frontmatter.js';
import { byteLength, hasWords } from '../../documents/text.js';
import { isObject } from '../../engine/json.js';
import { LIMITS } from '../../engine/limits.js';
import { EVERYONE, PLENUM, USER } from './artifacts/notes.js';
import { planTitle } from './artifacts/user-plan.js';
import { codeBranch, inProject, PROMPT } from './paths.js';
import type { NamedCheck } from '../../engine/codebase.js';
import type { Idea } from './reading/idea.js';
import { refuse } from './refuse.js';
import type { IdeaRequest } from './request.js';
import { slugFor } from './slug.js';
import { asTrack, TRACK_NAMES, type Track } from './tracks.js';

const SLUG = /^[a-z0-9]+(-[a-z0-9]+)*$/;
const LONGEST_SLUG = 80;

/** The task as given, or else the title of the plan. Refuses a plan that cannot be a draft. */
export function taskOf({ task, plan }: { task?: string; plan?: unknown }): string | undefined {
  if (plan === undefined) return task;
  if (typeof plan !== 'string' || plan.includes('\0')) {
    refuse('INPUT_NOT_TEXT', 'The plan is not text.', 'Pass its markdown as a string.');
  }
  if (!hasWords(plan)) refuse('INPUT_EMPTY', 'The plan is empty.', 'Write what is to be done.');
  const named = task?.trim() ? task : planTitle(plan);
  return (
    named ??
    refuse(
      'EMPTY_TASK',
      'There is no task, and the plan has no title.',
      'Give a task, or begin the plan with a line such as "# Retry failed requests".',
    )
  );
}

/** Refuses a request that could not run, before anything is written or called. */
export function checkRequest(request: IdeaRequest): IdeaRequest & { slug: string } {
  const { task, plan = '', context = [], participants, checks = [], track, deadline } = request;
  if (task.trim() === '') refuse('EMPTY_TASK', 'The task is empty.', 'Say what should change.');
  if (byteLength([task, plan, ...context.map(({ text }) => text)].join('')) > LIMITS.inputBytes) {
    refuse(
      'INPUT_TOO_LARGE',
      `The task with its ${plan && 'plan and '}context is larger than 1 MiB.`,
      'Name the files in the task instead: agents can read them.',
    );
  }
  const slug = request.slug ?? slugFor(task);
  if (!SLUG.test(slug) || slug.length > LONGEST_SLUG || slug === 'archived') {
    refuse(
      'INVALID_SLUG',
      `"${slug}" is not a slug.`,
      `Use up to ${LONGEST_SLUG} lower-case letters, digits and hyphens, as in retry-policy.`,
    );
  }
  if (request.branchPrefix !== undefined) checkBranchPrefix(slug, request.branchPrefix);
  if (![undefined, 'branch', 'checkout'].includes(request.record)) {
    refuse(
      'INVALID_OPTION',
      `\`record\` cannot be "${request.record}".`,
      'Choose branch or checkout.',
    );
  }
  checkParticipants(request);
  checkAuthor(request);
  if (request.translate && participants.every(({ launcher }) => launcher.delivery === 'outside')) {
    refuse(
      'INVALID_OPTION',
      'Every participant works by hand, so Plenum can ask none for a translation.',
      'Leave out --translate, and put a translation in the task.',
    );
  }
  if (track !== undefined) checkTrack(track);
  checkSetup(request.setup);
  const checked = checksField(checks) !== undefined;
  if (request.autoImplement && !checked) refuseUncheckedAutoImplement();
  if (deadline !== undefined && !isDate(deadline)) {
    refuse('INVALID_DEADLINE', `"${deadline}" is not a date.`, 'Write it as YYYY-MM-DD.');
  }
  const able = participants
    .filter(({ launcher }) => launcher.delivery !== 'reply')
    .map(({ id }) => id);
  if (request.until !== 'final' && !able.includes(request.implementer ?? able[0] ?? '')) {
    refuse(
      'CANNOT_IMPLEMENT',
      `${request.implementer ?? 'Every participant'} is an agent without file tools, which cannot implement.`,
      'Let an agent CLI implement, or stop at the design with --until final.',
    );
  }
  return { ...request, slug };
}

/** The checks as a frontmatter field of `00-prompt.md`. */
export function checksField(checks: NonNullable<IdeaRequest['checks']>): Field | undefined {
  const named = namedChecks(checks);
  if (typeof checks === 'string') return checks;
  return named.length > 0 ? named.map((check) => ({ ...check })) : undefined;
}

/** The checks as a list. It validates their shape, since a JavaScript caller can pass anything. */
export function namedChecks(checks: unknown = []): NamedCheck[] {
  const list: unknown = typeof checks === 'string' ? [checks] : checks;
  const entries: unknown[] = Array.isArray(list) ? list : [undefined];
  return entries.map((entry) => {
    const { command, name = command } = isObject(entry) ? entry : { command: entry, name: entry };
    if (typeof command !== 'string' || typeof name !== 'string') {
      refuse(
        'INVALID_CHECKS',
        '`checks` must be a command, or a list of commands or of { name, command }.',
        "Write it as in checks: ['npm test', 'npm run lint'].",
      );
    }
    if (command.trim() === '') {
      refuse('INVALID_CHECKS', 'A check has no command.', 'Give one, as in --checks "npm test".');
    }
    return { name, command };
  });
}

export function checkSetup(setup: unknown): void {
  if (setup === undefined || typeof setup === 'string') return;
  refuse('INVALID_OPTION', '`setup` must be one command.', "Write it as in setup: 'npm ci'.");
}

export function checkTrack(name: string): Track {
  return (
    asTrack(name) ??
    refuse('UNKNOWN_TRACK', `"${name}" is not a track.`, `Choose ${TRACK_NAMES.join(', ')}.`)
  );
}

/** Refuses an idea whose prompt, written by hand, asks for what cannot be done. */
export function refuseUnrunnable({ slug, prompt }: Idea): void {
  checkParticipantIds([...prompt.participants, ...prompt.observers]);
  if (prompt.checksUnreadable) {
    refuse(
      'INVALID_CHECKS',
      `\`checks\` in ${inProject(slug, PROMPT)} cannot be read.`,
      'Give one command, or a list of entries that each have a `name` and a `command`.',
    );
  }
  if (prompt.autoImplement && prompt.checks.length === 0) refuseUncheckedAutoImplement();
}

function refuseUncheckedAutoImplement(): never {
  refuse(
    'CHECKS_REQUIRED',
    'auto_implement needs checks: nothing else would stop broken code.',
    'Add some, as in --checks "npm test".',
  );
}

/** An id names files, signs blocks and sends notes, so it must be safe in all three. */
export function checkParticipantIds(ids: readonly string[]): void {
  const folded = ids.map((id) => id.toLowerCase());
  ids.forEach((id, index) => {
    const reserved = [USER, PLENUM, EVERYONE, 'consensus'].includes(id.toLowerCase());
    if (reserved || !/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(id) || /-to(-|$)/i.test(id)) {
      refuse(
        'INVALID_AGENT_ID',
        `"${id}" cannot be a participant's id.`,
        'Use letters, digits and hyphens, as in claude-1.',
      );
    }
    if (folded.indexOf(id.toLowerCase()) !== index) {
      refuse(
        'DUPLICATE_AGENT',
        `"${id}" is listed twice.`,
        'Give each participant an id of its own.',
      );
    }
  });
  if (ids.length > LIMITS.agents)
    refuse(
      'TOO_MANY_AGENTS',
      `An idea has at most ${LIMITS.agents} participants.`,
      'Two to four work best.',
    );
}

function checkParticipants({
  participants,
  observers = [],
  solo,
  author,
  drafter,
  implementer,
  roles = {},
}: IdeaRequest): void {
  const ids = participants.map(({ id }) => id);
  checkParticipantIds([...ids, ...observers.map(({ id }) => id)]);
  if (ids.length < (solo?.trim() ? 1 : 2)) {
    refuse(
      'TOO_FEW_PARTICIPANTS',
      `Parley needs at least two participants, and has ${ids.length === 0 ? 'none' : `only ${ids.join()}`}.`,
      'Name two with --participants a,b, or give your reason for using one with --solo REASON.',
    );
  }
  const duties = [author === USER ? undefined : author, drafter, implementer];
  const stranger = [...duties, ...Object.keys(roles)].find(
    (id) => id !== undefined && !ids.includes(id),
  );
  if (stranger !== undefined)
    refuse(
      'UNKNOWN_AGENT',
      `"${stranger}" is not a participant.`,
      `The participants are: ${ids.join(', ')}.`,
    );
}

function checkAuthor({ author = USER, drafter = author, plan }: IdeaRequest): void {
  if (author === USER) return;
  if (plan !== undefined) {
    refuse(
      'INVALID_OPTION',
      `A plan goes on record as yours, so ${author} cannot be the idea's author.`,
      `To have ${author} draft if the plan is blocked, use --drafter.`,
    );
  }
  if (drafter === author) return;
  refuse(
    'INVALID_OPTION',
    `${author} is the idea's author and so drafts it, which leaves nothing for ${drafter}.`,
    'Leave out --author or --drafter.',
  );
}

function checkBranchPrefix(slug: string, prefix: string): void {
  const { name } = codeBranch(slug, prefix);
  const isPart = (part: string): boolean =>
    /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(part) && !/\.\.|\.lock$/.test(part);
  // `idea/<slug>` is the branch of a design.
  if (name.split('/').every(isPart) && !/^(?:idea|refs|HEAD)\//i.test(name)) return;
  refuse(
    'INVALID_BRANCH_PREFIX',
    `"${prefix}" cannot begin the name of an idea's branch.`,
    'Use letters, digits, hyphens and slashes, as in --branch-prefix plenum/.',
  );
}

function isDate(text: string): boolean {
  const time = Date.parse(text);
  return (
    /^\d{4}-\d\d-\d\d$/.test(text) &&
    !Number.isNaN(time) &&
    new Date(time).toISOString().startsWith(text)
  );
}
