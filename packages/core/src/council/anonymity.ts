import type { Seat } from './seats.js';

// A name is taken out where it says who speaks, and left where it is what is spoken of: a council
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

/** A wording that puts a name on words, and what stands in its place. */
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

export interface Anonymity {
  /** The text without the marks of who said it. */
  unsign(text: string, speaker: Seat): string;
  /** The names that merged texts put on points. `source` is what their author was shown. */
  attributed(texts: readonly string[], source: string): string[];
}

export function anonymity(seats: readonly Seat[], topic: string): Anonymity {
  const names = [
    ...new Set(seats.flatMap(({ title, id, agent }) => [title, agent, id.includes('-') ? id : ''])),
  ]
    .filter((name) => name !== '')
    .sort((a, b) => b.length - a.length)
    .map((name) => {
      const pattern = patternOf(name);
      const bare = new RegExp(pattern, 'iu');
      const isSubject = bare.test(topic);
      // A single word may be an ordinary one, as in "manual testing".
      const isPhrase = /[\s\d:_-]/.test(name);
      const forms = [
        ...introductions(pattern),
        ...(isSubject && !isPhrase ? [] : labelForms(pattern)),
      ];
      // With a seat called Customer, "the customer wants" still means a real one.
      const reported = compile(reportedForms(pattern), isPhrase ? 'giu' : 'gu');
      const rules = [...compile(forms, 'giu'), ...reported];
      return { name, pattern, bare, rules, isTelling: isPhrase && !isSubject };
    });

  return {
    unsign(text, { title, id, agent }) {
      let rest = text.trim();
      for (const { name, pattern, bare, rules, isTelling } of names) {
        if (!bare.test(rest)) continue;
        for (const [form, replacement] of rules) rest = rest.replace(form, replacement);
        if (isTelling && [title, id, agent].includes(name)) {
          rest = rest.replace(new RegExp(`(?:\\b(?:the|an?) )?${pattern}`, 'giu'), SOMEONE);
        }
      }
      return rest.trim() || '(Nothing but a name.)';
    },
    attributed: (texts, source) =>
      names
        .filter(({ bare, rules, isTelling }) => {
          const naming = texts.filter((text) => bare.test(text));
          // The facilitator is told no names, so one that it brings in is a guess at a speaker.
          if (naming.length > 0 && isTelling && !bare.test(source)) return true;
          return naming.some((text) => rules.some(([form]) => text.search(form) >= 0));
        })
        .map(({ name }) => name),
  };
}

function compile(forms: readonly Attribution[], flags: string) {
  return forms.map(([form, replacement]) => [new RegExp(form, flags), replacement] as const);
}

function patternOf(name: string): string {
  const literal = name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s{1,3}');
  // One letter is a name only after a word that says so.
  const role = name.length === 1 ? '(?:[Aa]gent|[Ss]eat) ' : '(?:(?:[Aa]gent|[Ss]eat) )?';
  return `(?<![\\p{L}\\p{N}/])${role}${literal}(?![\\p{L}\\p{N}/]|[.-][\\p{L}\\p{N}])`;
}
