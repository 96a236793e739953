const LONGEST = 2000;

/** As much of a text as may enter the history. It says so where it is cut. */
export function excerpt(text: string): string {
  if (text.length <= LONGEST) return text;
  return `${text.slice(0, LONGEST)}… (${text.length - LONGEST} more characters are left out here)`;
}
