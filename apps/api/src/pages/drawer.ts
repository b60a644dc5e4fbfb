import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzip, gzipSync } from 'node:zlib';
import { PROBLEMS } from '@restat/contracts';
import type { PageDrawer, PageRequest, ReadApi } from '@restat/contracts/drawing';
import type { Api } from '../api.ts';
import type { Exchange, Handlers } from '../http/mount-routes.ts';
import { siteOrigin } from '../http/parameters.ts';
import { asProblem, problemDocument, type ProblemError } from '../http/problem.ts';
import { Reply } from '../http/reply.ts';
import { readApi } from './api-reader.ts';
import { pageDocument, readTemplate, type Template } from './document.ts';

export interface Page {
  reply: Reply;
  /** The API's paths that it was drawn from, each with the version of its reply or its problem. */
  sources: Map<string, string>;
  /** How long it may be kept while those stay the same. 0 if one of them could not be read, or was behind. */
  lastsMs: number;
}

/** Draws pages with the site's server bundle, whose folder lies beside `webRoot`. */
export class Drawer {
  /** Loaded for the first page, since `npm run dev` runs the API without a built site. */
  #site: Promise<[PageDrawer, Template]> | undefined;

  constructor(
    private readonly api: Api,
    private readonly handlers: Handlers,
    private readonly webRoot: string,
  ) {}

  async draw(exchange: Exchange, request: PageRequest): Promise<Page> {
    const [{ drawPage }, template] = await (this.#site ??= Promise.all([
      import(pathToFileURL(`${this.webRoot}-server/server.mjs`).href),
      readTemplate(this.webRoot),
    ]));
    const sources = new Map<string, string>();
    let whole = true;
    const read: ReadApi = async (path) => {
      const answer = await this.#read(exchange, path).catch((error: unknown) => {
        whole = false;
        this.api.tolerate(error);
        throw error;
      });
      sources.set(path, versionOf(answer));
      if (exchange.response.getHeader('Possibly-Behind') === 'true') whole = false;
      return answer instanceof Reply
        ? { body: answer.json() }
        : { problem: problemDocument(answer) };
    };
    const page = await drawPage(request, read).catch((error: unknown) =>
      this.api.log.error({ err: error }, 'a page could not be drawn'),
    );
    // The browser then draws it, and confines the fault to the part of the page that has it.
    if (!page) return { reply: new Reply(gzipSync(template.html), 500), sources, lastsMs: 0 };
    // A group's socket names its version by that of its reply.
    page.drawing.version ??= [...sources].find(([path]) => path.startsWith('/api/groups/'))?.[1];
    const html = pageDocument(template, page, siteOrigin(exchange.request, this.api.config));
    const reply = new Reply(await promisify(gzip)(html), page.missing ? 404 : 200);
    return { reply, sources, lastsMs: whole ? page.pollsInMs : 0 };
  }

  /** Whether the API still gives the replies that the page was drawn from. */
  holds(exchange: Exchange, { sources }: Page): Promise<boolean> {
    const same = [...sources].map(
      async ([path, version]) => versionOf(await this.#read(exchange, path)) === version,
    );
    return Promise.all(same).then(
      (all) => all.every(Boolean),
      () => false,
    );
  }

  /** A problem such as "not found" is an answer too. Rejects if the site itself is at fault. */
  #read(exchange: Exchange, path: string): Promise<Reply | ProblemError> {
    return readApi(this.handlers, exchange, path).catch((error: unknown) => {
      const problem = asProblem(error);
      if (PROBLEMS[problem.code].status >= 500) throw error;
      return problem;
    });
  }
}

function versionOf(answer: Reply | ProblemError): string {
  return answer instanceof Reply ? answer.version : JSON.stringify([answer.code, answer.extra]);
}
