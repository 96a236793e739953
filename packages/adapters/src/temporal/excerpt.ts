const LONGEST = 2000;

/** Shortens a text for the workflow's history, and says how much was cut. */
export function excerpt(text: string): string {
  if (text.length <= LONGEST) return text;
  return `${text.slice(0, LONGEST)}… (${text.length - LONGEST} more characters are left out here)`;
}
