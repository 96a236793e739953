import MarkdownIt from 'markdown-it';
import { printable } from '../views/printable.js';
import { escape, Markup, markup } from './markup.js';

type Parser = InstanceType<typeof MarkdownIt>;

let parser: Parser | undefined;

/** Untrusted markdown as HTML. Tags stay text, no image loads, and links lead only to the web. */
export function markdown(text: string): Markup {
  parser ??= createParser();
  return new Markup(printable(parser.render(printable(text))));
}

function createParser(): Parser {
  // A reference can be used any number of times, so a small text could make a huge page.
  const md = new MarkdownIt({ html: false, breaks: true }).disable(['reference', 'lheading']);
  md.validateLink = (url) => /^https?:\/\//i.test(url);
  const { rules } = md.renderer;

  rules.image = (tokens, index) => {
    const image = tokens[index];
    return escape(`[image: ${image?.content ?? ''}] (${String(image?.attrGet('src'))})`);
  };
  rules.link_open = (tokens, index) => {
    const url = String(tokens[index]?.attrGet('href'));
    return markup`<a href="${url}" title="${url}" rel="noopener noreferrer nofollow">`.html;
  };
  // An artifact's headings rank below the page's own, and alignment would need a style attribute.
  md.core.ruler.push('demote', ({ tokens }) => {
    for (const token of tokens) {
      if (/^h\d$/.test(token.tag)) token.tag = `h${Math.min(Number(token.tag[1]) + 3, 6)}`;
      if (token.tag === 'th' || token.tag === 'td') token.attrs = null;
    }
  });
  foldComments(md);
  return md;
}

/** Comments hold data for programs. They are folded away, but never hidden. */
function foldComments(md: Parser): void {
  md.block.ruler.before('paragraph', 'comment', (state, start, end) => {
    const lineAt = (line: number): string => state.getLines(line, line + 1, state.blkIndent, false);
    if (!lineAt(start).startsWith('<!--')) return false;
    let last = start;
    while (last < end - 1 && !lineAt(last).includes('-->')) last++;
    state.push('comment', '', 0).content = state.getLines(start, last + 1, state.blkIndent, false);
    state.line = last + 1;
    return true;
  });
  md.renderer.rules.comment = (tokens, index) => {
    const [first, ...rest] = tokens[index]?.content.split('\n') ?? [];
    return rest.length === 0
      ? markup`<p class="comment">${first}</p>`.html
      : markup`<details class="comment"><summary>${first}</summary><pre>${rest.join('\n')}</pre></details>`
          .html;
  };
}
