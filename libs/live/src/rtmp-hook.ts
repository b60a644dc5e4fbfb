import type { Database } from '@restat/db';
import { findChannel, opensChannel } from './channels.ts';
import type { LiveSessions } from './live-sessions.ts';
import type { Owner } from './owner.ts';

interface Context {
  db: Database;
  live: LiveSessions;
  onError: (error: unknown) => void;
}

/**
 * Handles one of nginx-rtmp's form posts, and resolves to whether the broadcast may go on. A publish
 * whose key cannot be checked throws; nothing else does, since an error would cut a running stream.
 * The publisher's own arguments follow nginx's and can repeat their names; `get` takes the first.
 */
export async function handleRtmpHook(
  { db, live, onError }: Context,
  form: URLSearchParams,
): Promise<boolean> {
  const call = form.get('call');
  if (call !== 'publish' && call !== 'update_publish' && call !== 'publish_done') return true;
  const name = form.get('name') ?? '';
  // clientid alone repeats across servers and restarts.
  const connection = `${name}/${form.get('addr')}/${form.get('clientid')}`.slice(0, 200);
  const streamKey = form.get('key')?.trim();
  // Only an update has nginx's own `time`, the seconds since the broadcast began.
  const streamingMs = call === 'update_publish' ? 1000 * (Number(form.get('time')) || 0) : 0;

  const tell = async (owner: Owner | undefined, gone: boolean): Promise<void> => {
    // Without its channel, revoked or out of reach, a connection is found in its session.
    owner ??= (await live.list()).find(({ session }) =>
      Object.hasOwn(session.connections, connection),
    )?.owner;
    if (!owner) return;
    await (gone ? live.left(owner, connection) : live.heard(owner, connection, { streamingMs }));
  };

  let owner: Owner | undefined;
  let allowed = true;
  try {
    const channel = await findChannel(db, name);
    // nginx only sends later hooks for a publish that was let in, so those need not repeat the key.
    allowed =
      channel !== undefined &&
      (streamKey === undefined ? call !== 'publish' : opensChannel(channel, streamKey));
    if (channel && allowed) owner = { kind: 'channel', playerId: channel.playerId };
  } catch (error) {
    if (call === 'publish') throw error;
    onError(error);
  }
  if (allowed || call !== 'publish')
    await tell(owner, !allowed || call === 'publish_done').catch(onError);
  return allowed || call === 'publish_done';
}
