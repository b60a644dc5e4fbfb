import { Documents, isOutage } from '@restat/db';
import { Standings } from '@restat/players';
import { describeError, type Log } from '@restat/runtime';
import { MINUTE_MS } from '@restat/stats';
import { IDLE, type Report, type Services } from '@restat/work';
import { type Delivery, Discord } from '../discord/discord.ts';
import type { Webhook } from '../discord/webhook.ts';
import { listGroups, type StoredGroup } from '../group/stored-groups.ts';
import { lateMsOf, listMembers, type Member } from '../members/members.ts';
import type { Pacer } from '../members/pacer.ts';
import { Gathering } from './gathering.ts';
import { nextPost, type Post } from './next-post.ts';
import { claimPost, noteDelivery, writeRecords } from './records.ts';
import { Wording } from './wording.ts';

/** The pause after a failure. It doubles each time, as Discord bans an address that keeps asking. */
const RETRY = { firstMs: 5000, longestMs: 10 * MINUTE_MS };

/** Sends each group's next post, if one is due. */
export class Poster {
  readonly #documents: Documents;
  readonly #gathering: Gathering;
  /** By group: how things stood when it last had nothing to post. */
  readonly #settled = new Map<number, string>();
  /** By group: its failures since Discord last took or refused a post. */
  readonly #failures = new Map<number, Delivery['type'][]>();
  readonly #sending = new Set<Promise<unknown>>();
  readonly #errors: unknown[] = [];
  readonly #startedAt = Date.now();

  constructor(
    private readonly services: Services,
    private readonly pacer: Pacer,
    private readonly log: Log,
    private readonly discord = new Discord(services.config.DISCORD_URL),
  ) {
    this.#documents = new Documents(services.store.db);
    this.#gathering = new Gathering(services.store, pacer);
  }

  /** Does not wait for Discord's replies, so that a slow webhook holds up no other. */
  async step(now = Date.now()): Promise<Report> {
    const { db } = this.services.store;
    const all = await listGroups(db);
    const groups = all.filter(
      ({ webhook, quietUntil }) => webhook && quietUntil.getTime() <= Date.now(),
    );
    const { found } = await listMembers(
      db,
      groups.map(({ id }) => id),
    );
    // One at a time, to leave the flush its connections.
    for (const group of groups) {
      const members = found.filter(({ groupId }) => groupId === group.id);
      const post = await this.#next(group, members, now).catch((error) =>
        this.#failed(group, error),
      );
      if (!post || !group.webhook) continue;
      const sending = this.#send(group, group.webhook, post)
        .catch((error) => this.#errors.push(error))
        .finally(() => this.#sending.delete(sending));
      this.#sending.add(sending);
    }
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
    const troubles = all.flatMap((group) => this.#troubleOf(group) ?? []);
    if (troubles.length > 0) throw new Error(troubles.join(' '));
    return this.#sending.size > 0 ? { state: 'working', progressed: true } : IDLE;
  }

  #troubleOf({ id, name, webhook, discordFault }: StoredGroup): string | null {
    if (!discordFault) return null;
    if (!webhook) return `Discord no longer takes the webhook of ${name}, so it was turned off.`;
    return this.#failures.get(id)?.length
      ? `The posts of ${name} are held up: ${discordFault}`
      : null;
  }

  /** Resolves when every post that is under way has been recorded. */
  async sent(): Promise<void> {
    await Promise.all(this.#sending);
  }

  async #next(group: StoredGroup, members: Member[], now: number): Promise<Post | null> {
    const { store, config } = this.services;
    const news = members.map(({ player: { state } }) => [
      state.lastGameAt,
      state.renewal?.ids[0],
      state.rank?.at,
    ]);
    // It changes each minute too, to catch what nothing announces: a late row, a hold's end, a new week.
    const situation = [group.revision, Math.floor(now / MINUTE_MS), news].join();
    if (this.#settled.get(group.id) === situation) return null;

    await this.#documents.refresh();
    const names = this.#documents.get(`names:${this.#documents.namesLanguage(group.language)}`);
    const table = config.TIER_LINES;
    const post = await nextPost({
      store,
      group,
      members,
      wording: new Wording(group, config.PUBLIC_URL, names),
      gathering: this.#gathering,
      ladder: { table, standings: new Standings(table, this.#documents) },
      timing: { now, lateMs: lateMsOf(this.pacer.idleMs) },
      startedAt: this.#startedAt,
    });
    if (post === null) this.#settled.set(group.id, situation);
    return post === 'gathering' ? null : post;
  }

  async #send(group: StoredGroup, webhook: Webhook, { subjects, message }: Post): Promise<void> {
    const { db } = this.services.store;
    if (!message) return writeRecords(db, group.id, subjects, { kind: null, messageId: null });
    if (!(await claimPost(db, group))) return;

    const delivery = await this.discord.send(webhook, message.embed, message.id);
    // A post that gets no reply is sent once more at most, as each try may be in the channel.
    const givenUp =
      delivery.type === 'unanswered' && this.#failures.get(group.id)?.includes('unanswered');
    const over = givenUp || delivery.type === 'sent' || delivery.type === 'refused';
    const quietMs = this.#quietMs(group, delivery);
    if (over) this.#failures.delete(group.id);
    // Until this commits, a crash repeats the post.
    await db.transaction().execute(async (trx) => {
      const messageId = delivery.type === 'sent' ? delivery.messageId : null;
      if (over) await writeRecords(trx, group.id, subjects, { kind: message.kind, messageId });
      await noteDelivery(trx, group, delivery, quietMs);
    });
    const line = { group: group.slug, kind: message.kind, result: delivery.type };
    if ('fault' in delivery) this.log.warn({ ...line, cause: delivery.fault }, 'post failed');
    else this.log.info(line, delivery.type === 'sent' ? 'posted' : 'post must wait');
  }

  /** A group whose post cannot be worked out waits, and the console says why. */
  async #failed(group: StoredGroup, error: unknown): Promise<null> {
    if (isOutage(error)) throw error;
    this.#errors.push(error);
    const fault = `It could not be put together (${describeError(error)})`;
    const delivery = { type: 'failed', fault } as const;
    await noteDelivery(this.services.store.db, group, delivery, this.#quietMs(group, delivery));
    return null;
  }

  #quietMs({ id }: StoredGroup, delivery: Delivery): number {
    if (delivery.type === 'wait') return delivery.waitMs;
    if (delivery.type !== 'failed' && delivery.type !== 'unanswered') return 0;
    const earlier = this.#failures.get(id) ?? [];
    this.#failures.set(id, [...earlier, delivery.type]);
    return Math.min(RETRY.firstMs * 2 ** earlier.length, RETRY.longestMs);
  }
}
