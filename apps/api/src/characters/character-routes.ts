import type { Characters } from '@restat/contracts';
import type { Api } from '../api.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { readId } from '../http/parameters.ts';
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
      return new Reply(await characterPage(api, await lists.view(query), pick));
    },
  };
}
