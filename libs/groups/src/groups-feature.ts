import type { Feature, Services } from '@restat/work';
import { sql } from 'kysely';
import { Pacer } from './members/pacer.ts';
import { Poster } from './posts/poster.ts';

/** The two duties share a pacer: a post waits for lobbies that the pacer has fetched. */
const pacers = new WeakMap<Services, Pacer>();

function pacerOf(services: Services): Pacer {
  if (!pacers.has(services)) pacers.set(services, new Pacer(services));
  return pacers.get(services)!;
}

function paceMs({ config }: Services): number {
  return Math.min(1000, config.GROUP_RENEW_SECONDS * 500);
}

export const groupsFeature: Feature = {
  // Two, so that a slow Discord holds up no renewal.
  duties: {
    'group-renewals': (services) => ({
      everyMs: paceMs(services),
      step: () => pacerOf(services).step(),
    }),
    'group-posts'(services) {
      const poster = new Poster(services, pacerOf(services), services.log);
      return { everyMs: paceMs(services), step: () => poster.step(), stop: () => poster.sent() };
    },
  },
  erase: {
    // A member who has been found goes with their player.
    async remove({ store }, { hashes }) {
      await sql`delete from group_members where nickname_hash = any(${hashes}::text[])`.execute(
        store.db,
      );
    },
  },
  tables: ['groups', 'group_members', 'group_posts'],
};
