import { readFileSync } from 'node:fs';
import { Ajv, type Schema } from 'ajv';
import type { Exchange } from './fake-forge.js';

interface Operation {
  route: string;
  query: Schema;
  body?: Schema;
  status: number;
  response: Schema;
}

const extract = new URL('../../fixtures/github-openapi.json', import.meta.url);
const { operations } = JSON.parse(readFileSync(extract, 'utf8')) as { operations: Operation[] };
const exact = new Ajv({ strict: false });
const coercing = new Ajv({ strict: false, coerceTypes: true });

/** What GitHub's own description of its API has against a request, or against the fake's answer. */
export function schemaProblems({ method, url, body, status, answer }: Exchange): string[] {
  // The second asks a server that nothing names whether it is Gitea.
  if (['/api/graphql', '/api/v1/version'].includes(url.pathname)) return [];
  const route = `${method} ${url.pathname.replace('/api/v3', '')}`;
  const operation = operations.find((it) =>
    new RegExp(`^${it.route.replace(/\{\w+\}/g, '[^/]+')}$`).test(route),
  );
  if (!operation) return [`${route} is not in the description`];
  const check = (ajv: Ajv, schema: Schema, value: unknown): string[] =>
    ajv.validate(schema, value) ? [] : [`${route}: ${ajv.errorsText()}`];
  const succeeded = status !== undefined && status < 300;
  return [
    ...check(coercing, operation.query, Object.fromEntries(url.searchParams)),
    ...check(exact, operation.body ?? { maxProperties: 0 }, body),
    ...(succeeded ? check(exact, operation.response, answer) : []),
    ...(succeeded && status !== operation.status ? [`${route} answered ${status}`] : []),
  ];
}
