import { sha256 } from '../../documents/hash.js';
import { oneLine } from '../../documents/text.js';
import { UsageError } from '../../engine/errors.js';
import { isObject } from '../../engine/json.js';
import type { DecideSettings } from './settings.js';

// Plenum writes a draft's choice into the draft as its first line. So whoever sees a text sees its
// choice, a different choice gives a different hash, and the machine needs no rule about choices.

export const CHOICE_LINE = 'This text chooses:';
const CHOICE_LINES = new RegExp(`^[ \\t>*_]*${CHOICE_LINE}(.*)$`, 'gim');
const FIRST_CHOICE_LINE = new RegExp(`^${CHOICE_LINE}.*`, 'i');

/** An id is printed in prompts and in the document, so it may hold no line break or markup. */
const ID = /^(?=.{1,64}$)[\p{L}\p{M}\p{N}_.:/@+#-]+(?: [\p{L}\p{M}\p{N}_.:/@+#-]+)*$/u;
const WRAPPING = /^[\s"'`*“”‘’]+|(?<![\s"'`*“”‘’.])[\s"'`*“”‘’.]+$/g;

/** One of the options to choose from. A result names it by its `id`. */
export interface DecideOption<TId extends string = string> {
  id: TId;
  /** The description that the peers read. */
  text: string;
}

export type Choices = NonNullable<DecideSettings['choices']>;

export const idsOf = (choices: Choices): string[] => choices.map(({ id }) => id);

/**
 * Validates the user's `options` and `choices`. Returns the options as one text, and any choices.
 */
export function readChoices(options: unknown, ids: unknown): { text: unknown; choices?: Choices } {
  if (!Array.isArray(options)) {
    const choices = ids === undefined ? undefined : checkedIds(ids).map((id) => ({ id }));
    return { text: options, choices };
  }
  if (ids !== undefined) throw invalid('The options have ids already.', 'Leave `choices` out.');
  if (!options.every(isOption)) {
    throw invalid('An option lacks its id or its text.', 'Give each as `{ id, text }`.');
  }
  checkedIds(idsOf(options));
  return {
    text: options.map(({ id, text }) => `## ${id}\n\n${text}\n`).join('\n'),
    choices: options.map(({ id, text }) => ({ id, text: sha256(fold(text)) })),
  };
}

/**
 * The id that a reply means. Case and quotes are ignored, and an option's whole text also counts.
 */
export function idMeant(given: unknown, choices: Choices): string | null {
  if (typeof given !== 'string' && typeof given !== 'number') return null;
  const said = fold(String(given));
  const hash = sha256(said);
  const [meant, rival] =
    [
      choices.filter(({ id }) => fold(id) === said),
      choices.filter(({ text }) => text === hash),
      choices.filter(({ id }) => `option ${fold(id)}` === said),
    ].find((found) => found.length > 0) ?? [];
  return meant && !rival ? meant.id : null;
}

/** Reports a problem if a choice line in the draft contradicts the reply's `choice`. */
export function otherChoiceIn(draft: string, choice: string, choices: Choices): string[] {
  const lines = [...draft.matchAll(CHOICE_LINES)];
  if (lines.every(([, named]) => idMeant(named, choices) === choice)) return [];
  return [
    `"choice" is "${choice}", but a line "${CHOICE_LINE}" in your document says otherwise. Take that line out, and give the id that you mean.`,
  ];
}

/** Puts the choice line on top of a draft. In this form it is stored, shown and endorsed. */
export function withChoice(draft: string, choice: string | null | undefined): string {
  if (!choice) return draft;
  const body = draft.trimStart().replace(FIRST_CHOICE_LINE, '').trimStart();
  return `${CHOICE_LINE} \`${choice}\`\n\n${body}`;
}

/** The choice of a text that `withChoice` made. */
export function choiceIn(text: string): string | null {
  return FIRST_CHOICE_LINE.exec(text)?.[0].split('`')[1] ?? null;
}

function checkedIds(ids: unknown): string[] {
  if (!Array.isArray(ids) || ids.length < 2) {
    throw invalid('A decision needs two choices or more.', 'List their ids, as in postgres,redis.');
  }
  const seen = new Set<string>();
  return ids.map((id: unknown) => {
    if (typeof id !== 'string' || !ID.test(id) || fold(id) === '') {
      const next = 'Use up to 64 letters, digits, dots and hyphens.';
      throw invalid(`${JSON.stringify(id)} cannot be the id of a choice.`, next);
    }
    if (seen.has(fold(id))) {
      throw invalid(`The choice "${id}" is given twice.`, 'Use ids that differ in more than case.');
    }
    seen.add(fold(id));
    return id;
  });
}

function isOption(option: unknown): option is DecideOption {
  if (!isObject(option) || typeof option.id !== 'string') return false;
  return typeof option.text === 'string' && option.text.trim() !== '';
}

const fold = (text: string): string =>
  oneLine(text).normalize('NFC').toLowerCase().replace(WRAPPING, '');

const invalid = (message: string, next: string): UsageError =>
  new UsageError('INVALID_CHOICES', message, { next });
