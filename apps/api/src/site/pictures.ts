import { loadPictures } from '@restat/catalog';
import { sumOf } from '@restat/stats';
import { Router } from 'express';
import type { Api } from '../api.ts';
import { ProblemError } from '../http/problem.ts';

/** The imported art. It is a few megabytes, so a replica reads all of it when first asked. */
export function pictures({ store, documents }: Api): Router {
  async function load(): Promise<Map<string, Buffer>> {
    const all = await loadPictures(store.db);
    return new Map(all.map(({ kind, code, image }) => [`${kind}/${code}.webp`, image]));
  }
  const bytes = (images: Map<string, Buffer>): number =>
    sumOf([...images.values()], ({ length }) => length);

  return Router().get('/art/:kind/:file', async ({ params, query }, response) => {
    const version = documents.get('pictures')?.version;
    const image =
      version &&
      (await store.cache.get(['pictures'], { version, bytes }, load)).get(
        `${params.kind}/${params.file}`,
      );
    if (!image) throw new ProblemError('not_found');
    // Just after an import, another replica may have named a version that this one lacks.
    response
      .set('Cache-Control', query.v === version ? 'max-age=31536000, immutable' : 'no-cache')
      .type('webp')
      .send(image);
  });
}
