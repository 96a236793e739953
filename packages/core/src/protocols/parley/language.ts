import { outline } from '../../documents/markdown.js';
import { normalizeText } from '../../documents/text.js';

const ENGLISH = 'English';

const LANGUAGE_LINE =
  /^[\s*_-]{0,6}(?:working )?language[*_]{0,2}:[\s*_`]{0,6}(\p{L}[\p{L}\p{M}]+)/imu;
const WRITE_IN = /^- Write in (\p{Lu}[\p{L}\p{M}]+)/mu;

const CODE_OR_QUOTATION = /`[^`\n]{0,400}`|["“„«「][^"“”„«「»」\n]{0,400}["“”»」]/g;
/** What makes a word a path, a flag or an identifier. */
const CODE_MARK = /--\w|[\d_/\\@=<>{}]|\w[.(]\w|[a-z][A-Z]/;
const SAMPLE_CHARACTERS = 4000;
const FEWEST_WORDS = 8;

/** The language that a COOPERATION.md sets, by name. */
export function deckLanguage(rules = ''): string {
  return (LANGUAGE_LINE.exec(rules) ?? WRITE_IN.exec(rules))?.[1] ?? ENGLISH;
}

/**
 * Whether a sample of prose is clearly in some other language than this one. False when in doubt.
 */
export async function isOtherLanguage(sample: string, language: string): Promise<boolean> {
  const { francAll } = await import('franc-min');
  const { data } = await import('franc-min/data.js');
  const { expressions } = await import('franc-min/expressions.js');
  const known = [...Object.values(data).flatMap(Object.keys), ...Object.keys(expressions)];
  const code = known.find((it) => it.length === 3 && namesLanguage(it, language));
  if (code === undefined) return false;
  const fits = new Map(francAll(sample));
  // The best match scores 1. A short sample can score badly in its own language, so it is allowed
  // less.
  const leastFit = sample.split(' ').length < 12 ? 0.6 : 0.75;
  return !fits.has('und') && (fits.get(code) ?? 0) < leastFit;
}

/**
 * Whether `name` is the English name, the native name or the two-letter code of the language
 * `code`.
 */
export function namesLanguage(code: string, name: string): boolean {
  const { language } = new Intl.Locale(code);
  const nameIn = (locale: string) =>
    new Intl.DisplayNames(locale, { type: 'language' }).of(language);
  return [language, nameIn('en'), nameIn(language)].some(
    (it) => it?.toLowerCase() === name.toLowerCase(),
  );
}

/**
 * A text's plain words, if there are enough to judge by. Capitalised ones may be names, and are
 * left out.
 */
export function proseSample(text: string): string | undefined {
  const { prose } = outline(normalizeText(text.slice(0, SAMPLE_CHARACTERS)));
  const plain = prose
    .join('\n')
    .replace(CODE_OR_QUOTATION, ' ')
    .replace(/[!-~]+/g, (word) => (word.length >= 60 || CODE_MARK.test(word) ? ' ' : word));
  const segments = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(plain)];
  const words = segments.flatMap(({ segment }) =>
    /^[\p{Ll}\p{Lo}]/u.test(segment) ? segment : [],
  );
  return words.length < FEWEST_WORDS ? undefined : words.join(' ');
}
