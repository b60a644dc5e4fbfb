import type { GroupUpdate } from '@restat/contracts';
import { findGroup, groupTopic } from '@restat/groups';
import { renewalId } from '@restat/work';
import type { Api } from '../api.ts';
import type { Watcher } from '../sockets/watcher.ts';
import type { Reading } from '../sockets/watches.ts';

/** Returns the function that ends the watch. */
export function watchGroup({ api, watches, socket }: Watcher, slug: string): () => void {
  return watches.watch(
    `group ${slug}`,
    () => readGroup(api, slug),
    (update) =>
      update ? socket.emit('group', update) : socket.emit('refused', { code: 'group_not_found' }),
  );
}

async function readGroup(api: Api, slug: string): Promise<Reading<GroupUpdate | null>> {
  const group = await findGroup(api.store.db, slug);
  if (!group) return { state: null, jobIds: [], needsPolling: false };
  const { reply, playerIds } = await api.groupViews.read(group);
  return {
    state: { slug, version: reply.version },
    jobIds: [groupTopic(group.id), ...playerIds.map(renewalId)],
    needsPolling: false,
  };
}
