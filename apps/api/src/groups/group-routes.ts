import type { GroupList } from '@restat/contracts';
import {
  changeGroup,
  createGroup,
  deleteGroup,
  Discord,
  findGroup,
  GroupFull,
  groupTopic,
  listGroups,
  noteDelivery,
  readWebhook,
  type StoredGroup,
  type Webhook,
  Wording,
} from '@restat/groups';
import type { Api } from '../api.ts';
import type { Exchange, Handlers } from '../http/mount-routes.ts';
import { ProblemError } from '../http/problem.ts';
import { NO_CONTENT, Reply } from '../http/reply.ts';
import { adminGroups } from './admin-groups.ts';

type Names =
  | 'groups'
  | 'group'
  | 'adminGroups'
  | 'createGroup'
  | 'changeGroup'
  | 'deleteGroup'
  | 'testGroupPost';

export function groupRoutes(api: Api): Handlers<Names> {
  const { store, config, log } = api;
  const discord = new Discord(config.DISCORD_URL);

  async function groupOf({ params }: Exchange['request']): Promise<StoredGroup> {
    const group = await findGroup(store.db, params.slug ?? '');
    if (!group) throw new ProblemError('group_not_found');
    return group;
  }

  function webhookOf(pasted: string | null): Webhook | null {
    if (!pasted?.trim()) return null;
    const webhook = readWebhook(pasted, config.DISCORD_URL);
    if (webhook) return webhook;
    throw new ProblemError('invalid_request', {
      detail: `discordWebhook: must be like ${config.DISCORD_URL}/api/webhooks/<id>/<token>`,
    });
  }

  async function announce(action: string, { id, slug }: StoredGroup): Promise<void> {
    log.info({ action, group: slug }, 'operator action');
    await store.events.publish({ jobId: groupTopic(id) }).catch(api.tolerate);
  }

  return {
    async groups() {
      const groups = (await listGroups(store.db)).map(({ slug, name }) => ({ slug, name }));
      return new Reply({ groups } satisfies GroupList);
    },

    group: async ({ request }) => (await api.groupViews.read(await groupOf(request))).reply,

    adminGroups: async () => new Reply(await adminGroups(api)),

    async createGroup({ body: { discordWebhook, ...settings } }) {
      const saved = await createGroup(store, { ...settings, webhook: webhookOf(discordWebhook) });
      log.info({ action: 'create group', group: saved.slug }, 'operator action');
      return new Reply(saved, 201);
    },

    async changeGroup({ request, body: { discordWebhook, ...changes } }) {
      const group = await groupOf(request);
      const webhook = discordWebhook === undefined ? undefined : webhookOf(discordWebhook);
      const saved = await changeGroup(store, group.id, { ...changes, webhook }).catch((error) => {
        if (!(error instanceof GroupFull)) throw error;
        throw new ProblemError('invalid_request', { detail: error.message });
      });
      await announce('change group', group);
      return new Reply(saved);
    },

    async deleteGroup({ request }) {
      const group = await groupOf(request);
      await deleteGroup(store.db, group.id);
      await announce('delete group', group);
      return NO_CONTENT;
    },

    async testGroupPost({ request }) {
      const group = await groupOf(request);
      if (!group.webhook)
        throw new ProblemError('invalid_request', { detail: 'This group has no webhook' });
      const embed = new Wording(group, config.PUBLIC_URL).test();
      const delivery = await discord.send(group.webhook, embed);
      await noteDelivery(store.db, group, delivery);
      if (delivery.type === 'sent') return NO_CONTENT;
      if (delivery.type !== 'wait')
        throw new ProblemError('discord_failed', { detail: delivery.fault });
      const retryAfterSeconds = Math.ceil(delivery.waitMs / 1000);
      const detail = `Discord takes no more posts for ${retryAfterSeconds} s`;
      throw new ProblemError('discord_failed', { detail, retryAfterSeconds });
    },
  };
}
