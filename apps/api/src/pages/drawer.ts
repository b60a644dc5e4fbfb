import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { PROBLEMS } from '@restat/contracts';
import type { PageDrawer, PageRequest, ReadApi } from '@restat/contracts/drawing';
import type { Api } from '../api.ts';
import type { Exchange, Handlers } from '../http/mount-routes.ts';
import { siteOrigin } from '../http/parameters.ts';
import { asProblem, problemDocument } from '../http/problem.ts';
import { Reply } from '../http/reply.ts';
import { readApi } from './api-reader.ts';
import { pageDocument, readTemplate, type Template } from './document.ts';

/** Draws pages with the site's server bundle, which lies beside `webRoot`. */
export class Drawer {
  #site: Promise<[PageDrawer, Template]> | undefined;

  constructor(
    private readonly api: Api,
    private readonly handlers: Handlers,
    private readonly webRoot: string,
  ) {}

  async draw(exchange: Exchange, request: PageRequest): Promise<Reply> {
    const [{ drawPage }, template] = await (this.#site ??= Promise.all([
      import(`${this.webRoot}-server/server.mjs`),
      readTemplate(this.webRoot),
    ]));
    const read: ReadApi = async (path) => {
      try {
        return { body: (await readApi(this.handlers, exchange, path)).json() };
      } catch (error) {
        const problem = asProblem(error);
        if (PROBLEMS[problem.code].status < 500) return { problem: problemDocument(problem) };
        this.api.tolerate(error);
        throw error;
      }
    };
    const page = await drawPage(request, read);
    const html = pageDocument(template, page, siteOrigin(exchange.request, this.api.config));
    return new Reply(await promisify(gzip)(html), page.missing ? 404 : 200, 'text/html');
  }
}
