// Cuts GitHub's 13 MB OpenAPI description down to the operations that the tests check traffic against.
// Usage: node scripts/extract-github-openapi.mjs node_modules/@octokit/openapi/generated/api.github.com.json
import { readFileSync, writeFileSync } from 'node:fs';

const OUTPUT = new URL('../packages/adapters/test/fixtures/github-openapi.json', import.meta.url);
const OPERATIONS = `users/get-authenticated repos/get repos/get-branch repos/get-branch-rules
  pulls/list pulls/create pulls/get pulls/update pulls/merge pulls/request-reviewers
  pulls/list-reviews pulls/create-review pulls/dismiss-review
  repos/get-collaborator-permission-level
  issues/add-labels issues/remove-label issues/add-assignees
  issues/list-events issues/list-comments issues/create-comment issues/update-comment
  pulls/list-review-comments pulls/create-review-comment pulls/update-review-comment`.split(/\s+/);
/** Of a response, only the fields that the client reads are kept. */
const READ =
  `permission created_at submitted_at pull_request_review_id path original_line subject_type
  login archived permissions push allow_merge_commit protected type parameters
  required_approving_review_count allowed_merge_methods number node_id html_url state merged_at
  draft title body user head base ref sha labels name assignees requested_reviewers merged
  dismissed_review review_id dismissal_message
  full_name parent label mergeable_state operator pattern negate mergeable id message`.split(/\s+/);

const source = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const resolve = (node) =>
  node.$ref
    ? resolve(
        node.$ref
          .split('/')
          .slice(1)
          .reduce((at, key) => at[key], source),
      )
    : node;

/** As JSON Schema. A request may hold no unknown field, which GitHub would silently ignore. */
function slim(node, fields) {
  const { type, nullable, items, properties, required, oneOf, anyOf, allOf, ...rest } =
    resolve(node);
  const each = (list) => list?.map((part) => slim(part, fields));
  const kept = Object.entries(properties ?? {}).filter(([name]) => fields?.includes(name) ?? true);
  const schema = {
    type,
    enum: rest.enum,
    items: items && slim(items, fields),
    properties:
      properties && Object.fromEntries(kept.map(([name, it]) => [name, slim(it, fields)])),
    additionalProperties: properties && !fields ? false : undefined,
    required: fields ? undefined : required,
    anyOf: each(oneOf ?? anyOf),
    allOf: each(allOf),
  };
  return nullable ? { anyOf: [{ type: 'null' }, schema] } : schema;
}

const operations = Object.entries(source.paths).flatMap(([path, methods]) =>
  Object.entries(methods)
    .filter(([, operation]) => OPERATIONS.includes(operation.operationId))
    .map(([method, { parameters = [], requestBody, responses }]) => {
      const query = parameters.map(resolve).filter((parameter) => parameter.in === 'query');
      const [status, success] = Object.entries(responses).find(([code]) => code.startsWith('2'));
      const schemaOf = (message) => resolve(message).content['application/json'].schema;
      return {
        route: `${method.toUpperCase()} ${path}`,
        query: slim({
          type: 'object',
          properties: Object.fromEntries(query.map((it) => [it.name, it.schema])),
        }),
        body: requestBody && slim(schemaOf(requestBody)),
        status: Number(status),
        response: slim(schemaOf(success), READ),
      };
    }),
);
const credit = `Extracted from GitHub's REST API description ${source.info.version} (@octokit/openapi), copyright GitHub and the Octokit contributors, MIT licence.`;
const lines = operations.map((operation) => JSON.stringify(operation)).join(',\n');
writeFileSync(OUTPUT, `{"credit":${JSON.stringify(credit)},"operations":[\n${lines}\n]}\n`);
