import { findSection, outline } from '../../../documents/markdown.js';

/** "Constraint-forced" however it is joined or stressed, and "forced by", but not "enforced". */
const MARK = /(?<!en|in)forced|inherited/i;
/**
 * An item that says "none", or where the author looked. It proposes nothing, so it needs no mark.
 */
const NO_ELEMENT =
  /^[\W\d_]*(?:none|nothing|n\/a|no (?:mechanism|element|component)s?|sources?|searched|looked|consulted|checked)(?![a-z])/i;

/**
 * Whether an item under Existing alternatives is marked neither constraint-forced nor inherited.
 */
export function hasUnmarkedAlternative(body: string): boolean {
  const parts = outline(body);
  const section = findSection(parts, 'Existing alternatives');
  if (!section) return false;
  const starts = parts.listItems.filter((line) => line > section.line && line < section.end);
  const [lead = '', ...items] = [section.line + 1, ...starts].map((line, index) =>
    parts.lines.slice(line, starts[index] ?? section.end).join('\n'),
  );
  // Prose and tables cannot be split into elements, so one mark outside a list will do.
  const outsideList = parts.lines
    .slice(section.line, section.end)
    .filter((it) => /^[^\s\d*+-]|^\*\*/.test(it));
  if (MARK.test(outsideList.join('\n')) || NO_ELEMENT.test(lead)) return false;
  return (items.length > 0 ? items : [lead]).some((it) => !MARK.test(it) && !NO_ELEMENT.test(it));
}
