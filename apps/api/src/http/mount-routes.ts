import { type Route, ROUTES } from '@restat/contracts';
import express, { type Express, type Request, type RequestHandler, type Response } from 'express';
import { Counter } from 'prom-client';
import { z } from 'zod';
import { requireAdmin } from '../admin/require-admin.ts';
import type { Api } from '../api.ts';
import { refuseForeignPages } from './foreign-page.ts';
import { asProblem, ProblemError } from './problem.ts';
import type { Reply } from './reply.ts';

type Routes = typeof ROUTES;
type Parsed<R, Part extends string> =
  R extends Record<Part, z.ZodType> ? z.output<R[Part]> : undefined;

export interface Exchange {
  request: Request<Record<string, string>>;
  response: Response;
}

/** A handler that resolves to nothing has written the response itself. */
export type Handlers<Name extends keyof Routes = keyof Routes> = {
  [N in Name]: (
    call: Exchange & { query: Parsed<Routes[N], 'query'>; body: Parsed<Routes[N], 'body'> },
  ) => Promise<Reply | void> | Reply;
};

export const MAX_BODY_BYTES = 8192;

/** Whatever the content type, since `curl -d` calls JSON a form. */
function readJson(limit = MAX_BODY_BYTES): RequestHandler {
  return express.json({ limit, type: () => true });
}

export function parse(schema: z.ZodType, input: unknown): unknown {
  const parsed = schema.safeParse(input ?? {});
  if (parsed.success) return parsed.data;
  const detail = parsed.error.issues
    .map(({ path, message }) => [...path, message].join(': '))
    .join('; ');
  throw new ProblemError('invalid_request', { detail });
}

export function expressPath({ path }: Route): string {
  return path.replace(/\{(\w+)\}/g, ':$1');
}

/** Serves every route of the contract, in the order of `handlers`, with its input validated. */
export function mountRoutes(app: Express, api: Api, handlers: Handlers): void {
  const requests = new Counter({
    name: 'restat_requests_total',
    help: 'API requests.',
    labelNames: ['route', 'result'],
    registers: [api.metrics],
  });
  const admin = requireAdmin(api.config);
  for (const name of Object.keys(handlers) as (keyof Routes)[]) {
    const route: Route = ROUTES[name];
    const handler = handlers[name] as (call: object) => ReturnType<Handlers[keyof Routes]>;
    const served = requests.labels(name, 'ok');
    const guards = [
      ...(route.path.startsWith('/api/admin/') ? [admin] : []),
      ...(route.method === 'get' ? [] : [refuseForeignPages(api.config)]),
      ...(route.body ? [readJson(route.maxBodyBytes)] : []),
    ];
    app[route.method](expressPath(route), ...guards, async (request, response) => {
      try {
        const query = route.query && parse(route.query, request.query);
        const body = route.body && parse(route.body, request.body);
        (await handler({ request, response, query, body }))?.send(request, response);
        served.inc();
      } catch (error) {
        requests.inc({ route: name, result: asProblem(error).code });
        throw error;
      }
    });
  }
}
