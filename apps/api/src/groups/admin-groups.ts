import { type AdminGroup, type AdminGroups, POST_KINDS } from '@restat/contracts';
import {
  hasLostName,
  listGroups,
  listMembers,
  memberFault,
  paceOf,
  renewable,
} from '@restat/groups';
import type { Api } from '../api.ts';

type Listed = AdminGroup['members'][number] & { id: number; groupId: number };

/** What the console shows of groups. */
export async function adminGroups({
  store,
  config,
  services,
  tolerate,
}: Api): Promise<AdminGroups> {
  const [groups, { found, wanted }] = await Promise.all([
    listGroups(store.db),
    listMembers(store.db),
  ]);
  const pace = paceOf(renewable(found), config);
  const faults = await Promise.all(
    found.map(({ player }) => memberFault(services, player, pace.idleSeconds * 1000)),
  ).catch(tolerate);
  const members = [
    ...found.map(({ id, groupId, player }, at): Listed => ({
      id,
      groupId,
      nickname: player.nickname,
      status: hasLostName(player) ? 'renamed' : 'found',
      fault: faults?.[at] ?? null,
    })),
    ...wanted.map((one): Listed => ({
      ...one,
      status: one.notFound ? 'not_found' : 'awaited',
      fault: null,
    })),
  ].sort((a, b) => a.id - b.id);
  return {
    groups: groups.map(({ id, slug, name, language, timeZone, posts, webhook, discordFault }) => ({
      slug,
      name,
      language,
      timeZone,
      posts: POST_KINDS.filter((kind) => kind in posts),
      members: members
        .filter(({ groupId }) => groupId === id)
        .map(({ nickname, status, fault }) => ({ nickname, status, fault })),
      discord: { on: webhook !== null, fault: discordFault },
    })),
    pace,
  };
}
