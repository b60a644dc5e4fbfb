import { cleanNickname } from '@restat/contracts';

/**
 * A webhook as it is stored: `<id>/<token>`, and `?thread_id=<id>` if it posts into a thread. It
 * has no host, so it can lead nowhere but DISCORD_URL.
 */
export type Webhook = `${string}/${string}`;

/** Where Discord's own apps say that a webhook is. */
const DISCORD_ORIGINS = /^https?:\/\/(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com(?=\/)/i;

/** Null unless this is a webhook's URL at Discord or under `discordUrl`. */
export function readWebhook(pasted: string, discordUrl: string): Webhook | null {
  const url = cleanNickname(pasted).replace(DISCORD_ORIGINS, () => discordUrl);
  const base = `${discordUrl}/api/`;
  if (!url.startsWith(base)) return null;
  const [, id, token, query] =
    /^(?:v\d+\/)?webhooks\/(\d{1,20})\/([\w-]{1,200})\/?(\?[\w=&]*)?$/.exec(
      url.slice(base.length),
    ) ?? [];
  if (!id || !token) return null;
  const threadId = new URLSearchParams(query).get('thread_id');
  return `${id}/${token}${threadId ? `?thread_id=${threadId}` : ''}`;
}
