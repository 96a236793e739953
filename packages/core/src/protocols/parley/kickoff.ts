import { paragraphs } from '../../documents/framing.js';
import { readDocument, writeDocument } from '../../documents/frontmatter.js';
import { sha256 } from '../../documents/hash.js';
import { codeBlock, findSection, outline } from '../../documents/markdown.js';
import { normalizeText } from '../../documents/text.js';
import type { Agent } from '../../engine/launcher.js';
import { EVERYONE, noteName, PLENUM, USER, writeNote } from './artifacts/notes.js';
import { checksHash, readPrompt } from './artifacts/prompt.js';
import { appendReceipts, type KickoffReceipt, type LaunchSettings } from './artifacts/receipts.js';
import { readSigned } from './artifacts/signoffs.js';
import { planDraft } from './artifacts/user-plan.js';
import { cooperationText } from './cooperation.js';
import { deckLanguage } from './language.js';
import { CONSENSUS, COOPERATION, INBOX, inDeck, inProject, PROMPT, RECEIPTS } from './paths.js';
import type { Transport } from './ports.js';
import { refuse } from './refuse.js';
import { checksField } from './check-request.js';
import type { IdeaRequest } from './request.js';
import { SOLO_TOPIC } from './reading/policy.js';
import { latinSlug, slugFor } from './slug.js';
import { asTrack, trackOf } from './tracks.js';

type OnRecord = Pick<KickoffReceipt, 'agents' | 'liveness' | 'branchPrefix' | 'settings'>;

export interface Opening extends OnRecord {
  slug: string;
  /** The whole of `00-prompt.md`. */
  prompt: string;
  at: string;
  record?: IdeaRequest['record'];
  /** The branch that its code starts from, if that is not the current one. */
  base?: string;
  /** The user's own plan, which is the first draft. */
  plan?: string;
  translate?: boolean;
  /** The user's reason for going on with one participant. */
  solo?: string;
  /** The project's name, for a deck that has no COOPERATION.md yet. */
  workspace?: string;
}

/** Phase 0. Refuses a slug that is taken, and sets the deck up if there is none. */
export async function openIdea(transport: Transport, opening: Opening): Promise<void> {
  const { slug, at, agents, liveness, solo, workspace = 'project' } = opening;
  await refuseTakenSlug(transport, slug);
  const { texts } = await transport.read(slug);
  const created = at.slice(0, 10);
  const rules =
    texts.get(COOPERATION) ?? cooperationText({ transport: transport.name, created, workspace });
  const prompt = readPrompt(readDocument(opening.prompt));
  const { participants, strictGate, autoImplement, requireDiversity } = prompt;
  const track = asTrack(prompt.track) ?? 'standard';
  const terms = { track, checks: checksHash(prompt), strictGate, autoImplement, requireDiversity };
  const draft = opening.plan && planDraft(opening.plan, { slug, date: created, participants });
  const receipt = {
    sha256: prompt.hash,
    protocol: sha256(rules),
    terms,
    participants,
    agents,
    liveness,
    plan: draft ? { path: CONSENSUS, sha256: readSigned(draft, []).hash } : undefined,
    branch: opening.base ?? (await transport.recordBranch?.()),
    record: opening.record === 'branch' ? opening.record : undefined,
    branchPrefix: opening.branchPrefix,
    translateTo: opening.translate ? deckLanguage(rules) : undefined,
    asksForMarks: true as const,
    settings: opening.settings,
  };

  const writes: Record<string, string> = {
    [inDeck(slug, PROMPT)]: opening.prompt,
    [inDeck(slug, RECEIPTS)]: appendReceipts('', at, [{ type: 'kickoff', ...receipt }]),
  };
  if (!texts.has(COOPERATION)) writes[COOPERATION] = rules;
  if (draft) writes[inDeck(slug, CONSENSUS)] = draft;
  if (solo !== undefined) {
    const note = { from: USER, to: EVERYONE, idea: slug, date: created };
    const text = writeNote({ ...note, sections: { 'Solo exception': solo } });
    writes[`${INBOX}/${noteName(USER, EVERYONE, slug, SOLO_TOPIC)}`] = text;
  }
  await transport.publish({
    slug,
    stage: 'design',
    author: PLENUM,
    description: draft ? "kickoff, with the user's plan" : 'kickoff',
    writes,
    opening: true,
  });
}

export async function refuseTakenSlug(transport: Transport, slug: string): Promise<void> {
  if (!(await transport.listIdeas()).some((taken) => taken.toLowerCase() === slug)) return;
  refuse(
    'IDEA_EXISTS',
    `The idea "${slug}" exists: ${inProject(slug, '')}`,
    `Continue it with \`plenum resume ${slug}\`, or name the new one with --slug.`,
  );
}

/**
 * Earlier versions derived another slug from some tasks. Returns it if this task has an idea there.
 */
export async function earlierSlug(transport: Transport, task: string): Promise<string | undefined> {
  const slug = latinSlug(task);
  if (slug === slugFor(task)) return undefined;
  const prompt = (await transport.read(slug)).texts.get(inDeck(slug, PROMPT));
  return prompt?.includes(`\n${normalizeText(task).trim()}\n`) ? slug : undefined;
}

/** `00-prompt.md`, with the user's own words and context copied in. */
export function promptText(request: IdeaRequest & { slug: string }, at: string): string {
  const { slug, checks = [], context = [], roles = {}, handles = {} } = request;
  const task = normalizeText(request.task).trim();
  const given = outline(task);
  const section = (title: string): string | false =>
    !findSection(given, title, 2) && `## ${title}\n\nNone given.`;
  const body = paragraphs(
    !findSection(given, 'Problem / idea', 2) && '## Problem / idea',
    task,
    section('Constraints'),
    section('Non-goals'),
    context.length > 0 && '## Context',
    ...context.map(
      ({ name, text }) => `### ${name.replace(/\s+/g, ' ')}\n\n${codeBlock(normalizeText(text))}`,
    ),
  );
  const fields = {
    idea: slug,
    author: request.author ?? USER,
    created: at.slice(0, 10),
    track: trackOf(slug, request),
    participants: request.participants.map(({ id }) => id),
    observers: request.observers?.length ? request.observers.map(({ id }) => id) : undefined,
    roles: Object.keys(roles).length > 0 ? { ...roles } : undefined,
    'host-handles': Object.keys(handles).length > 0 ? { ...handles } : undefined,
    drafter: request.drafter,
    implementer: request.implementer,
    deadline: request.deadline,
    checks: checksField(checks),
    setup: request.setup,
    strict_gate: request.strictGate === true || undefined,
    require_model_diversity: request.requireModelDiversity === true || undefined,
    auto_implement: request.autoImplement === true || undefined,
    until: request.until,
    status: request.plan === undefined ? 'round-01' : 'consensus',
  };
  return writeDocument(fields, body);
}

export function launchSettings(
  { id, launcher, timeouts }: Agent,
  speed = launcher.speed,
): LaunchSettings {
  const { adapter, model, effort, delivery, program, backend } = launcher;
  return { id, adapter, model, effort, speed, delivery, program, backend, timeouts };
}
