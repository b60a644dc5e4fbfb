import { problemSchema, type Route, ROUTES } from '@restat/contracts';
import { z } from 'zod';
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
} from 'zod-openapi';

const REPLY_DESCRIPTIONS: Record<string, string> = {
  201: 'Created',
  202: 'Accepted; the work goes on',
  204: 'Done',
};

function operationOf(
  operationId: string,
  { path, summary, query, body, replies }: Route,
): ZodOpenApiOperationObject {
  const parameters = [...path.matchAll(/\{(\w+)\}/g)].map(
    ([, name = '']) => [name, /id$/i.test(name) ? z.int() : z.string()] as const,
  );
  const responses = Object.entries(replies).map(
    ([status, schema]) =>
      [
        status,
        {
          description: REPLY_DESCRIPTIONS[status] ?? 'OK',
          ...(schema && { content: { 'application/json': { schema } } }),
        },
      ] as const,
  );
  return {
    operationId,
    summary,
    security: path.startsWith('/api/admin/') ? [{ adminToken: [] }] : [],
    requestParams: { path: z.object(Object.fromEntries(parameters)), ...(query && { query }) },
    requestBody: body && { content: { 'application/json': { schema: body } } },
    responses: {
      ...Object.fromEntries(responses),
      default: {
        description: 'A problem',
        content: { 'application/problem+json': { schema: problemSchema } },
      },
    },
  };
}

export function openApiDocument(): ReturnType<typeof createDocument> {
  const paths: ZodOpenApiPathsObject = {};
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    paths[route.path] = { ...paths[route.path], [route.method]: operationOf(name, route) };
  }
  return createDocument({
    openapi: '3.1.0',
    info: {
      title: 'Restat API',
      version: '1',
      description:
        "No GET spends the game API's budget. Errors are RFC 9457 problem documents with a stable code.",
    },
    paths,
    components: { securitySchemes: { adminToken: { type: 'http', scheme: 'bearer' } } },
  });
}
