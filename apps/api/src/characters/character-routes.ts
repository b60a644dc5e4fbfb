import type { Characters } from '@restat/contracts';
import type { Api } from '../api.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { readId } from '../http/parameters.ts';
import { ProblemError } from '../http/problem.ts';
import { Reply } from '../http/reply.ts';
import { characterPage } from './character-page.ts';
import { TierLists } from './tier-lists.ts';

export function characterRoutes(api: Api): Handlers<'characters' | 'character'> {
  const lists = new TierLists(api);
  return {
    async characters({ query }) {
      const { sample, rows } = await lists.view(query);
      return new Reply({ ...sample, characters: rows } satisfies Characters);
    },

    async character({ request: { params }, query }) {
      const pick = {
        characterCode: readId(params.characterCode),
        weaponCode: readId(params.weaponCode),
      };
      const page = await characterPage(api, await lists.view(query), pick);
      const names = api.documents.get('names:en');
      const named = names?.characters[pick.characterCode] && names.weapons[pick.weaponCode];
      if (names && !named && !page.figures) throw new ProblemError('not_found');
      return new Reply(page);
    },
  };
}
