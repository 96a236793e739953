import { printable } from '../views/printable.js';

/** HTML that is safe as it stands. Everything else that goes into a page is escaped. */
export class Markup {
  readonly html: string;

  constructor(html: string) {
    this.html = html;
  }
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** A template whose values stay text, unless they are `Markup` themselves. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(values[index])).join(''));
}

export function escape(text: string): string {
  return printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function render(content: Content): string {
  if (content === false || content === undefined) return '';
  if (content instanceof Markup) return content.html;
  return typeof content === 'object' ? content.map(render).join('') : escape(String(content));
}

export function section(id: string, title: string, ...content: Content[]): Markup {
  return markup`<section id="${id}"><h2>${title}</h2>${content}</section>\n`;
}

export const aside = (text: string): Markup => markup`<p class="quiet">${text}</p>`;

/** A table that scrolls by itself where it is wider than the screen. */
export function table(kind: string, head: readonly Content[], body: Content): Markup {
  const titles = head.map((title) => markup`<th scope="col">${title}</th>`);
  return markup`<div class="scroll"><table class="${kind}"><thead><tr>${titles}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function row(title: Content, cells: readonly Content[]): Markup {
  return markup`<tr><th scope="row">${title}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
}
