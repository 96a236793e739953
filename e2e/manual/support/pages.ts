import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import Slugger from 'github-slugger';
import MarkdownIt from 'markdown-it';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export interface Block {
  /** The page, the heading and the language, as in `docs/cli.md#pauses sh`; then `sh 2` and so on. */
  id: string;
  language: string;
  text: string;
}

/** Reads a markdown file. Its name is relative to the repository. */
export function readPage(name: string) {
  const source = fs.readFileSync(path.join(ROOT, name), 'utf8');
  const tokens = new MarkdownIt({ html: true }).parse(source, {});
  const slugger = new Slugger();
  const anchors: string[] = [];
  const blocks: Block[] = [];
  const seen: string[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'heading_open') {
      const words = tokens[index + 1]?.children ?? [];
      anchors.push(slugger.slug(words.map(({ content }) => content).join('')));
    } else if (token.type === 'fence' || token.type === 'code_block') {
      const language = token.info.trim() || 'text';
      const place = `${name}#${anchors.at(-1) ?? ''} ${language}`;
      seen.push(place);
      const count = seen.filter((other) => other === place).length;
      blocks.push({ id: count > 1 ? `${place} ${count}` : place, language, text: token.content });
    }
  }
  const inline = tokens.flatMap(({ children }) => children ?? []);
  const contents = (type: string) =>
    inline.filter((token) => token.type === type).map(({ content }) => content);
  const links = inline.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []);
  return { name, anchors, blocks, links, spans: contents('code_inline'), prose: contents('text') };
}

const manual = fs.readdirSync(path.join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));

export const PAGES = ['README.md', ...manual.map((name) => `docs/${name}`)].map(readPage);

/** The commands of a shell block, each with its comment. */
export function linesOf({ text }: Block): string[] {
  const lines = text.replaceAll('\\\n', '').split('\n');
  return lines.map((line) => line.trim()).filter((line) => line !== '' && !line.startsWith('#'));
}
