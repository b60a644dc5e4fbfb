// The entry of the bundle with which the API draws pages. docs/pages.md explains the steps.
import type { Site } from '@restat/contracts';
import type {
  Drawing,
  DrawnPage,
  PageRequest,
  QueryAnswer,
  ReadApi,
} from '@restat/contracts/drawing';
import { translator } from '@restat/languages/translator';
import { type Query, type QueryClient, type QueryObserverOptions } from '@tanstack/react-query';
import { renderToString } from 'react-dom/server';
import { parsePath, StaticRouter } from 'react-router';
import { RequestError, withTransport } from './api/request.ts';
import { clientWith } from './drawing/answers.ts';
import { type Notes, NotesContext } from './drawing/drawn.ts';
import { App } from './shell/app.tsx';

/** Two passes draw most pages. Whatever is still unanswered after these is left to the browser. */
const MAX_PASSES = 6;

/** Draws a page, answers the queries that it asked, and draws it again until it asks no more. */
export async function drawPage(request: PageRequest, read: ReadApi): Promise<DrawnPage> {
  const drawing: Drawing = { ...request, drawnAt: Date.now(), answers: [], dates: {} };
  const asked = new Set<string>();
  for (let pass = 1; ; pass++) {
    const client = clientWith(drawing.answers);
    const notes: Notes = {};
    const html = draw(drawing, client, notes);
    const open = client
      .getQueryCache()
      .findAll({ predicate: (query) => isOpen(query) && !asked.has(query.queryHash) });
    if (pass === MAX_PASSES || (open.length === 0 && !notes.redirect))
      return pageOf(html, notes, drawing, client);

    Object.assign(drawing, notes.redirect);
    for (const { queryHash } of open) asked.add(queryHash);
    const answers = await Promise.all(open.map((query) => answer(query, read)));
    drawing.answers.push(...answers.flatMap((one) => one ?? []));
  }
}

function draw(drawing: Drawing, client: QueryClient, notes: Notes): string {
  const { address, state, viewer } = drawing;
  const translation = { language: viewer.language, t: translator(viewer.language) };
  return renderToString(
    <NotesContext value={notes}>
      <StaticRouter location={{ ...parsePath(address), state }}>
        <App client={client} drawing={drawing} translation={translation} />
      </StaticRouter>
    </NotesContext>,
  );
}

function isOpen({ state, options }: Query): boolean {
  return state.status === 'pending' && !('enabled' in options && options.enabled === false);
}

/** Runs a query's own function, with the API's handlers in place of the network. */
async function answer(query: Query, read: ReadApi): Promise<QueryAnswer | null> {
  const { queryKey, meta } = query;
  let path: string | undefined;
  try {
    const data = await withTransport(
      async (asked, { method }) => {
        if (method) throw new Error('Only a browser asks for changes');
        const reply = await read((path = asked));
        if ('problem' in reply) throw new RequestError(reply.problem.code, reply.problem);
        return reply.body;
      },
      () => query.fetch({ ...query.options, retry: false }),
    );
    return { queryKey, data, path: meta?.shared ? path : undefined };
  } catch (error) {
    // After any other failure the page shows that it is loading, and the browser asks again.
    return error instanceof RequestError && error.definite
      ? { queryKey, problem: error.problem }
      : null;
  }
}

function pollMs(query: Query): number {
  const { refetchInterval: interval } = query.options as QueryObserverOptions<
    unknown,
    RequestError
  >;
  return (typeof interval === 'function' ? interval(query) : interval) || Infinity;
}

function pageOf(html: string, notes: Notes, drawing: Drawing, client: QueryClient): DrawnPage {
  const t = translator(drawing.viewer.language);
  const site = client.getQueryData<Site>(['site']);
  const { title = t('shell.tagline'), facts = [t('preview.description')], missing = false } = notes;
  const answers = drawing.answers.map((one) => (one.path ? { ...one, data: undefined } : one));
  return {
    html,
    siteName: site?.name ?? '',
    title,
    description: [...facts, site?.demo && t('preview.demo')].filter(Boolean).join(' · '),
    missing,
    pollsInMs: Math.min(...client.getQueryCache().getAll().map(pollMs)),
    drawing: { ...drawing, answers },
  };
}
