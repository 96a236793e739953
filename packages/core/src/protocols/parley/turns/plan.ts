import { frame, FRAMING_RULE, paragraphs } from '../../../documents/framing.js';
import { codeBlock } from '../../../documents/markdown.js';
import { holdsSecret } from '../../../documents/secrets.js';
import type { JsonObject } from '../../../engine/json.js';
import type { Access } from '../../../engine/launcher.js';
import { accepted, rejected } from '../../../engine/turn-definition.js';
import type { Checked, Reply, TurnSpec } from '../../../engine/turn-definition.js';
import type { View, ViewSource } from '../../../engine/workspace.js';
import { template } from '../artifacts/shape.js';
import type { Artifact, TurnKind, TurnValues } from '../machine/facts.js';
import { COOPERATION, DECK_DIR, INBOX_DIR, inProject, RECEIPTS } from '../paths.js';
import { placeOf, type Stage } from '../reading/folder.js';
import { entryOf } from '../record.js';
import { isProtocolChange } from '../tracks.js';
import type { TurnContext } from './context.js';
import { showLaunch } from './launch.js';
import * as mail from './mail.js';
import { showProject, showReopenedPlan, showTranslation } from './materials.js';
import { validate, type Validator } from './validator.js';

type Parts = readonly (string | false | undefined)[];

/** What sets one kind of turn apart. The rest of its plan is common to all. */
export interface Assignment {
  /** What to do and how to do it well. */
  duty: Parts;
  /** The texts to work from. Those that every agent gets come first. */
  materials: Parts;
  /** The participants whose files this turn must answer. */
  peers?: readonly string[];
  data?: JsonObject;
  access?: Access;
  timeoutMs?: number;
  /** Defaults to the project as it is now. */
  source?: ViewSource;
  /** The open round, whose files no workspace may hold. */
  sealed?: { stage: Stage; round: number };
  /** Replaces files of the idea in the workspace. `undefined` hides a file. */
  files?: Readonly<Record<string, string | undefined>>;
}

export interface FileAssignment<TKind extends TurnKind> extends Assignment {
  validator: Validator<TKind>;
  /** For a reply that is appended to the file: finds the author's own part in it. */
  ownPart?: (reply: Reply) => Checked<string>;
  /** A signoff has no room to quote the user. */
  quotesUser?: false;
  /** Runs once the text is valid, for work outside the text, such as committing the code. */
  settle?: (value: TurnValues[TKind] & Artifact) => Promise<Checked<unknown>>;
}

const GROUND_RULES = `# Parley Deck

Several agents design one change, sign the design, build it and review it. You are one of them. The user will act on the result, so being right matters more than agreeing.

- Be concrete and brief. Name files, functions and commands. Do not restate the task, and do not pad.
- Disagree wherever you have a reason, and offer something else when you do. Change your mind for evidence, never for a majority: models that agree may only share a prior.
- When you call a claim confirmed or wrong, tag your basis: PRIMARY (you read or ran it; give the path and line, or the command and its output), SECONDARY (name whose check you rely on) or RECALL (memory, which leaves it unverified). Give no verdict on a claim of your own. Never report a check that you did not run.
- To say that an approach avoids a known obstacle, show which of the obstacle's preconditions fails.
- Write in English, and put no secret in any file. Where the deck's own ${DECK_DIR}/${COOPERATION} sets a project rule, such as another language, it wins.
- ${FRAMING_RULE} The task and the user's direction are the exceptions: they say what the user wants.`;

/** The prompt, data and view of any turn. `reply` says how to deliver. */
export async function basePlan(context: TurnContext, assignment: Assignment, reply: Parts) {
  const { idea, record, agent, today } = context;
  const { participants } = record.policy;
  const { peers = [], source, access = 'write', timeoutMs } = assignment;
  const notes = mail.unreadNotes(context);
  const directions = mail.directionsOf(idea).map(({ text }) => text);
  const lens = entryOf(idea.prompt.roles, agent);
  const materials = paragraphs(showReopenedPlan(context), ...assignment.materials);
  const commit = source?.type === 'commit' ? source.commit : idea.deck.projectAt;
  const prompt = paragraphs(
    GROUND_RULES,
    `# The idea: ${idea.slug}`,
    `Participants: ${participants.join(', ')}. Its files are in ${inProject(idea.slug, '')}.`,
    frame('task', idea.prompt.body),
    showTranslation(context),
    ...directions.map((text) => frame("the user's direction", text)),
    ...(await showProject(context, `${idea.prompt.body}\n${materials}`, commit)),
    materials,
    ...notes.map(mail.showNote),
    `# Your turn, ${agent}`,
    `Today is ${today}.${lens ? ` Your lens, which is a point of view and carries no weight: ${lens}` : ''}`,
    showLaunch(context, timeoutMs),
    ...assignment.duty,
    ...reply,
  );
  const data = { slug: idea.slug, date: today, participants, peers, ...assignment.data };
  const view = viewOf(context, assignment);
  return { prompt, data, access, timeoutMs, view, saw: notes.map(({ hash }) => hash) };
}

/** The plan of a turn whose reply is a file of the idea, or an addition to one. */
export async function filePlan<TKind extends TurnKind>(
  context: TurnContext,
  assignment: FileAssignment<TKind>,
): Promise<TurnSpec> {
  const { idea, delivery, scope } = context;
  const { ownPart, settle } = assignment;
  const toQuote = assignment.quotesUser === false ? [] : mail.directionsToQuote(idea);
  const { sections } = assignment.validator;
  // A draft's empty Signoffs section stays last.
  const at = sections.at(-1)?.title === 'Signoffs' ? -1 : sections.length;
  const quoting = mail.directionSection(toQuote, ownPart ? 3 : 2);
  const validator = { ...assignment.validator, sections: sections.toSpliced(at, 0, ...quoting) };
  const output = inProject(idea.slug, validator.path);
  const data = { ...assignment.data, directions: toQuote.map(({ text }) => text) };
  const { saw, ...plan } = await basePlan(context, { ...assignment, data }, [
    howToDeliver(delivery, output, ownPart !== undefined),
    codeBlock(template(validator), 'markdown'),
    mail.howToWriteNotes(context),
  ]);

  const accept = async (reply: Reply): Promise<Checked<unknown>> => {
    const { notes, problems } = await mail.takeNotes(context, reply.extras);
    if (reply.text.trim() === '') {
      const asks = problems.length === 0 && notes.some(({ blocking }) => blocking);
      if (asks) return accepted({ deferred: true, notes });
      return rejected(...problems, `Nothing was written to ${output}.`);
    }
    const own = ownPart?.(reply) ?? accepted(reply.text);
    if (!own.ok) return own;
    const checked = validate(validator, own.value);
    const all = [
      ...problems,
      ...(checked.ok ? [] : checked.problems),
      ...mail.misquoted(toQuote, own.value),
    ];
    if (holdsSecret(own.value)) all.push('The text holds what looks like a key. Remove it.');
    if (!checked.ok || all.length > 0) return { ok: false, problems: all, quote: own.value };

    if (ownPart) await scope.texts.put(own.value);
    const value = { ...checked.value, notes, saw, quotes: toQuote.map(({ topic }) => topic) };
    const settled = settle ? await settle(value) : accepted(value);
    return settled.ok ? accepted(settled.value, own.warnings) : settled;
  };
  const folders = [output.slice(0, output.lastIndexOf('/')), INBOX_DIR];
  const view = { ...plan.view, folders };
  return { ...plan, view, output, collects: (path) => mail.isOwnNote(context, path), accept };
}

function howToDeliver(delivery: TurnContext['delivery'], output: string, appends: boolean): string {
  const what = appends ? `the part that you add to \`${output}\`` : `the text of \`${output}\``;
  const how =
    delivery !== 'workspace'
      ? `Reply with ${what} and nothing else: no preamble, and no code fence around it.`
      : appends
        ? `Append to the end of \`${output}\`, and change nothing that is in it.`
        : `Write \`${output}\`. Only the file counts, not what you print.`;
  return `${how} Follow this shape exactly, and replace each <hint> with your own text:`;
}

function viewOf({ idea }: TurnContext, { source, sealed, files = {} }: Assignment): View {
  const isSealed = (path: string): boolean => {
    const place = placeOf(path);
    return place !== undefined && place.stage === sealed?.stage && place.round >= sealed.round;
  };
  const shown = Object.entries({ ...Object.fromEntries(idea.folder.texts), ...files }).flatMap(
    ([path, text]) =>
      text === undefined || path === RECEIPTS || isSealed(path)
        ? []
        : [[inProject(idea.slug, path), text] as const],
  );
  const rules = idea.deck.texts.get(COOPERATION);
  const commit = idea.deck.projectAt;
  // A protocol change edits COOPERATION.md itself, so its branch and commits keep their own
  // version.
  const overlaysRules = rules !== undefined && !(source && isProtocolChange(idea.slug));
  return {
    source: source ?? (commit === undefined ? { type: 'project' } : { type: 'commit', commit }),
    hidden: [inProject(idea.slug, '').slice(0, -1), INBOX_DIR, `${DECK_DIR}/runs`],
    files: {
      ...Object.fromEntries(shown),
      ...(overlaysRules && { [`${DECK_DIR}/${COOPERATION}`]: rules }),
    },
    setup: source && idea.prompt.setup,
  };
}
