import compression from 'compression';
import type { Express } from 'express';
import type { Api } from '../api.ts';
import { Reply } from '../http/reply.ts';
import { pageHeaders } from '../http/security-headers.ts';
import { openApiDocument } from './openapi.ts';
import { type Described, referencePage } from './reference-page.ts';

export function mountReference(app: Express, { config }: Api): void {
  const document = openApiDocument();
  const json = new Reply(document);
  const page = referencePage(document as unknown as Described);
  app.get('/api/openapi.json', (request, response) => json.send(request, response));
  app.get(
    '/api/docs',
    pageHeaders(config),
    compression(),
    (_request, response) => void response.send(page),
  );
}
