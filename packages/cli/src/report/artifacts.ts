import { readDocument, type Document, type Field } from '@plenum/adapters';
import type { Artifact } from '@plenum/adapters/library';
import { markdown } from './markdown.js';
import { markup, section, type Content, type Markup } from './markup.js';

/** Makes content a link to the artifact of that name, if the page has it. */
export type Linker = (name: string | undefined, content: Content) => Markup;

export function linkerOf(artifacts: readonly Artifact[]): Linker {
  return (name, content) => {
    const index = artifacts.findIndex((artifact) => artifact.name === name);
    return index < 0 ? markup`${content}` : markup`<a href="#artifact-${index}">${content}</a>`;
  };
}

export function artifactsSection(artifacts: readonly Artifact[]): Markup {
  const entries = artifacts.map(({ name, group, text }, index) => {
    // A browser opens a closed element to show a target inside it.
    return markup`${group !== artifacts[index - 1]?.group && markup`<h3>${group}</h3>`}
<details class="artifact"><summary>${name}</summary><div class="prose" id="artifact-${index}">${rendered(text)}</div></details>`;
  });
  return section('artifacts', 'Artifacts', markup`<div class="shelf">${entries}</div>`);
}

function rendered(text: string): Markup {
  let document: Document;
  try {
    document = readDocument(text);
  } catch {
    return markup`<pre>${text}</pre>`;
  }
  const fields = [...document.fields].map(
    ([key, value]) => markup`<div><dt>${key}</dt><dd>${flat(value)}</dd></div>`,
  );
  return markup`${fields.length > 0 && markup`<dl class="fields">${fields}</dl>`}${markdown(document.body)}`;
}

function flat(field: Field): string {
  if (typeof field === 'string') return field;
  const entry = ([key, value]: [string, Field]): string => `${key}: ${flat(value)}`;
  return (Array.isArray(field) ? field.map(flat) : Object.entries(field).map(entry)).join(', ');
}
