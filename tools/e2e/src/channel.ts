import type { NewChannel, Sessions } from '@restat/contracts';
import { playerPath, type SiteClient } from './site-client.ts';
import { HOOK_SECRET } from './stack.ts';

export async function issueChannel(
  site: SiteClient,
  nickname: string,
): Promise<NewChannel & { token: string }> {
  const { body } = await site.admin.post<NewChannel>('/api/admin/channels', { nickname });
  return { ...body, token: body.overlayUrl.split('/').at(-1) ?? '' };
}

/** Posts what nginx-rtmp would, and resolves to the status. `extra` is what the publisher appends. */
export async function postHook(
  url: string,
  call: string,
  { channel, streamKey }: NewChannel,
  clientid: number,
  extra = `key=${streamKey}`,
): Promise<number> {
  const body = `app=live&addr=192.0.2.7&clientid=${clientid}&call=${call}&name=${channel}&${extra}`;
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  return (await fetch(`${url}/hooks/nginx-rtmp/${HOOK_SECRET}`, { method: 'POST', headers, body }))
    .status;
}

export async function sessionsOf(
  site: SiteClient,
  nickname: string,
): Promise<Sessions['sessions']> {
  return (await site.get<Sessions>(playerPath(nickname, '/sessions'))).body.sessions;
}
