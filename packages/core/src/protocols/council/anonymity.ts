import { escapeRegExp } from '../../documents/escape-regexp.js';
import { oneLine } from '../../documents/text.js';
import type { CouncilContext } from './context.js';
import type { Seat } from './seats.js';

// Removes a name where it identifies the speaker, and keeps it where it is the subject: a council
// may well debate hiring a QA Engineer, and an agent may be called `cursor`.

const SOMEONE = 'someone';
const SENTENCE_START = String.raw`(?<=^|\n|[.!?;] )`;
const ARTICLE = '(?:(?:[Tt]he|[Aa]n?|[Yy]our|[Oo]ur) )?';
const SPEECH =
  '(?:say|said|argue|believe|think|thought|feel|felt|worrie|fear|want|propose|suggest|object|' +
  'agree|disagree|insist|raise|note|prefer|recommend|warn|claim|favou?r|oppose|point(?:s|ed) out|' +
  '(?:is|was) (?:concerned|worried))(?:s|d|ed)?';
const OPINION = '(?:view|viewpoint|perspective|standpoint|lens|opinion|position|concerns?|point)';
const POSSESSIVE = "(?:['’]s)";

/** A pattern that attributes words to a name, and the text that replaces it. */
type Attribution = readonly [pattern: string, replacement: string];

function introductions(name: string): Attribution[] {
  const who = `${ARTICLE}${name}`;
  return [
    [`${SENTENCE_START}(?:speaking )?as ${who}(?:,|:| here,?|(?= (?:I|we)\\b)) ?`, ''],
    [`,? ?\\b(?:speaking as|in my role as) ${who},?`, ''],
    [`(?<=\\bI),? (?:as )?${who},`, ''],
    [`\\bI(?: am|['’]m) ${who}`, `I am ${SOMEONE}`],
    [`${SENTENCE_START}${who} here[,:.] ?`, ''],
    [`(?<=\\b(?:according to|(?:raised|proposed|suggested|said|noted) by) )${who}`, SOMEONE],
  ];
}

function reportedForms(name: string): Attribution[] {
  const who = `${ARTICLE}${name}`;
  return [
    [`\\b${who}${POSSESSIVE}(?= ${OPINION}\\b)`, 'one'],
    [`\\b${who}(?= ${SPEECH}\\b)`, SOMEONE],
  ];
}

function labelForms(name: string): Attribution[] {
  return [
    [`${SENTENCE_START}(?:[-*] )?\\*{0,2}${name}\\*{0,2}:\\*{0,2} ?`, ''],
    [` ?[([](?:(?:from|by|per) )?${ARTICLE}${name}[)\\]]:?`, ''],
    [`(?:^| |\\n)(?:—|–|--?|signed,?) ?${ARTICLE}${name}\\.?$`, ''],
  ];
}

/**
 * One entry for each council, because the patterns are slow to compile and every turn needs them.
 */
const CACHE = new WeakMap<readonly Seat[], ReturnType<typeof anonymity>>();

export function anonymityOf({ seats }: CouncilContext, topic: string) {
  const names = CACHE.get(seats) ?? anonymity(seats, topic);
  CACHE.set(seats, names);
  return names;
}

/** Finds and removes the names of these seats and of their agents in what a model wrote. */
export function anonymity(seats: readonly Seat[], topic: string) {
  const names = [...new Set(seats.flatMap(namesOf))].sort((a, b) => b.length - a.length);
  const known = new Map<string, Recognizer>();
  // Most texts hold no name, and then no pattern need be compiled.
  const namesIn = (text: string): Recognizer[] => {
    const folded = oneLine(text).toLowerCase();
    return names
      .filter((name) => folded.includes(name.toLowerCase()))
      .map((name) => {
        const found = known.get(name) ?? recognizer(name, topic);
        known.set(name, found);
        return found;
      })
      .filter(({ bare }) => bare.test(text));
  };

  return {
    /** The text without anything that says who wrote it, such as "As the QA Engineer, ...". */
    unsign(text: string, speaker: Seat): string {
      let rest = text.trim();
      for (const { name, rules, mention, isUnambiguous } of namesIn(rest)) {
        for (const [form, replacement] of rules) rest = rest.replace(form, replacement);
        if (isUnambiguous && namesOf(speaker).includes(name)) rest = rest.replace(mention, SOMEONE);
      }
      return rest.trim() || '(Nothing but a name.)';
    },
    /**
     * The names to which merged `texts` attribute a view. `source` is what the facilitator was
     * shown.
     */
    attributed(texts: readonly string[], source: string): string[] {
      const attributing = texts.flatMap((text) =>
        namesIn(text).filter(
          ({ bare, rules, isUnambiguous }) =>
            // The facilitator is told no names, so one that it brings in is a guess at a speaker.
            (isUnambiguous && !bare.test(source)) || rules.some(([form]) => text.search(form) >= 0),
        ),
      );
      return [...new Set(attributing.map(({ name }) => name))];
    },
  };
}

function namesOf({ title, id, agent }: Seat): string[] {
  return [title, agent, ...(id.includes('-') ? [id] : [])].filter((name) => name !== '');
}

type Recognizer = ReturnType<typeof recognizer>;

function recognizer(name: string, topic: string) {
  const pattern = patternOf(name);
  const bare = new RegExp(pattern, 'iu');
  const isSubject = bare.test(topic);
  // A single word may be an ordinary one, as in "manual testing".
  const isPhrase = /[\s\d:_-]/.test(name);
  return {
    name,
    bare,
    mention: new RegExp(`(?:\\b(?:the|an?) )?${pattern}`, 'giu'),
    /** Whether every mention of the name must mean the seat. */
    isUnambiguous: isPhrase && !isSubject,
    rules: [
      ...compile(introductions(pattern), 'giu'),
      ...compile(isSubject && !isPhrase ? [] : labelForms(pattern), 'giu'),
      // With a seat called Customer, "the customer wants" still means a real one.
      ...compile(reportedForms(pattern), isPhrase ? 'giu' : 'gu'),
    ],
  };
}

function compile(forms: readonly Attribution[], flags: string) {
  return forms.map(([form, replacement]) => [new RegExp(form, flags), replacement] as const);
}

function patternOf(name: string): string {
  const literal = escapeRegExp(name).replace(/\s+/g, '\\s{1,3}');
  // A single letter counts as a name only after "agent" or "seat".
  const role = name.length === 1 ? '(?:[Aa]gent|[Ss]eat) ' : '(?:(?:[Aa]gent|[Ss]eat) )?';
  return `(?<![\\p{L}\\p{N}/])${role}${literal}(?![\\p{L}\\p{N}/]|[.-][\\p{L}\\p{N}])`;
}
