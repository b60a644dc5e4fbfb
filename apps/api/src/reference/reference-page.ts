import { PROBLEMS } from '@restat/contracts';
import escapeHtml from 'escape-html';

/* As much of OpenAPI and JSON Schema as our document uses. */
interface Schema {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  description?: string;
}
type Content = { description?: string; content?: Record<string, { schema: Schema }> };
interface Operation {
  operationId: string;
  summary: string;
  security: unknown[];
  parameters?: { name: string; in: string; description?: string; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}
export interface Described {
  info: { title: string; description: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 56rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }
details { border: 1px solid #8886; border-radius: .5rem; padding: .5rem .75rem; margin: .5rem 0 }
summary { cursor: pointer } ul { margin: .25rem 0; padding-left: 1.25rem } h3 { font-size: 1rem; margin: .75rem 0 0 }
small { opacity: .8 } :target { outline: 2px solid }`;

const code = (text: unknown): string => `<code>${escapeHtml(String(text))}</code>`;
const note = (text = ''): string => text && ` <small>${escapeHtml(text)}</small>`;
const list = (items: string[]): string => `<ul><li>${items.join('</li><li>')}</li></ul>`;

function typeOf(schema: Schema): string {
  const name = schema.$ref?.split('/').at(-1);
  if (name) return `<a href="#${name}">${name}</a>`;
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' or ');
  if (schema.enum ?? schema.const) return (schema.enum ?? [schema.const]).map(code).join(' or ');
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (typeof schema.additionalProperties === 'object' && !schema.properties)
    return `map of ${typeOf(schema.additionalProperties)}`;
  if (!schema.properties) return [schema.type].flat().join(' or ');
  const fields = Object.entries(schema.properties).map(
    ([key, field]) =>
      `${code(schema.required?.includes(key) ? key : `${key}?`)}: ${typeOf(field)}${note(field.description)}`,
  );
  return `object${list(fields)}`;
}

function contentOf({ content = {} }: Content): string {
  return Object.values(content)
    .map(({ schema }) => `<div>${typeOf(schema)}</div>`)
    .join('');
}

function operationOf(
  method: string,
  path: string,
  { operationId, summary, security, parameters = [], requestBody, responses }: Operation,
): string {
  const query = parameters.filter((parameter) => parameter.in === 'query');
  return [
    `<details id="${operationId}"><summary><b>${method.toUpperCase()}</b> ${code(path)}${note(summary)}</summary>`,
    security.length > 0 ? `<p>Needs ${code('Authorization: Bearer <ADMIN_TOKEN>')}.</p>` : '',
    query.length > 0
      ? `<h3>Query</h3>${list(query.map(({ name, description, schema }) => `${code(name)}: ${typeOf(schema)}${note(description)}`))}`
      : '',
    requestBody ? `<h3>Body</h3>${contentOf(requestBody)}` : '',
    ...Object.entries(responses).map(
      ([status, reply]) => `<h3>${status}${note(reply.description)}</h3>${contentOf(reply)}`,
    ),
    '</details>',
  ].join('');
}

/** One page with no script, which needs nothing from another host. */
export function referencePage({ info, paths, components }: Described): string {
  return [
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">`,
    `<title>${info.title}</title><style>${STYLE}</style><main><h1>${info.title}</h1>`,
    `<p>${escapeHtml(info.description)} <a href="/api/openapi.json">OpenAPI document</a></p><h2>Routes</h2>`,
    ...Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => operationOf(method, path, operation)),
    ),
    '<h2>Types</h2>',
    ...Object.entries(components.schemas).map(
      ([name, schema]) =>
        `<details open id="${name}"><summary><b>${name}</b>${note(schema.description)}</summary>${typeOf(schema)}</details>`,
    ),
    '<h2>Problems</h2>',
    list(
      Object.entries(PROBLEMS).map(
        ([name, { status, title }]) =>
          `<span id="${name}">${status} ${code(name)}</span>${note(title)}`,
      ),
    ),
    '</main></html>',
  ].join('\n');
}
