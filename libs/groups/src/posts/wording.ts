import type { Period } from '@restat/contracts';
import { type Language, tierLabel, type Translate } from '@restat/languages';
import { translator } from '@restat/languages/translator';
import { endedAtMs, type Game, type Names, type Tier } from '@restat/stats';
import type { Embed } from '../discord/discord.ts';
import { periodOf } from '../group/periods.ts';

const COLOURS = { gold: 0xe0a526, blue: 0x3b82c4, grey: 0x7d8a99 };

/** Discord takes 4,096 characters. This leaves room to say what was left out. */
const DESCRIPTION_LENGTH = 4000;
const MOST_LINES = 24;

/** A member's part in a game. */
export interface Played {
  playerId: number;
  nickname: string;
  game: Game;
}

interface Heading {
  slug: string;
  name: string;
  language: Language;
  timeZone: string;
}

/** Discord shows any punctuation behind a backslash as it is: no markup, link, emoji or mention. */
function plain(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** A group's posts, in its language. They have links only if the site has an address that Discord takes. */
export class Wording {
  readonly #t: Translate;
  readonly #site: string | undefined;

  constructor(
    private readonly group: Heading,
    publicUrl: string | undefined,
    private readonly names?: Names,
  ) {
    this.#t = translator(group.language);
    // Discord refuses the whole message for a link whose host has no dot.
    this.#site = publicUrl && new URL(publicUrl).hostname.includes('.') ? publicUrl : undefined;
  }

  test(): Embed {
    return this.#embed(this.#t('post.test'), [this.#t('post.testText')], 'grey');
  }

  game(rows: readonly [Played, ...Played[]]): Embed {
    const [{ game }] = rows;
    const lines = rows
      .toSorted((a, b) => a.game.placement - b.game.placement || b.game.damage - a.game.damage)
      .map((row) => this.#gameLine(row));
    const colour = rows.some((row) => row.game.won) ? 'gold' : 'grey';
    return {
      ...this.#embed(
        this.#t('game.heading', { mode: this.#t(`mode.${game.mode}`) }),
        lines,
        colour,
      ),
      url: this.#site && `${this.#site}/games/${game.gameId}`,
      timestamp: new Date(Math.max(...rows.map((row) => endedAtMs(row.game)))).toISOString(),
    };
  }

  promotions(promoted: readonly { nickname: string; tier: Tier }[]): Embed {
    const t = this.#t;
    const lines = promoted.map(({ nickname, tier }) =>
      t('post.reached', { name: `**${plain(nickname)}**`, tier: tierLabel(tier, t) }),
    );
    return this.#embed(t('post.promotion'), lines, 'gold');
  }

  catchUp(rows: readonly Played[]): Embed {
    return this.#summary(this.#t('post.catchUp'), rows);
  }

  /** `lacking` are the members whose games may not all be here. */
  week(rows: readonly Played[], fromMs: number, toMs: number, lacking: string[] = []): Embed {
    const { language, timeZone } = this.group;
    const days = new Intl.DateTimeFormat(language, { month: 'long', day: 'numeric', timeZone });
    const title = this.#t('post.week', { days: days.formatRange(fromMs, toMs - 1) });
    const names = lacking.slice(0, MOST_LINES);
    if (names.length < lacking.length) names.push('…');
    const text = this.#t('post.lacking', { names: names.join(', ') });
    // Discord reads no markup in a footer.
    return { ...this.#summary(title, rows), ...(names.length > 0 && { footer: { text } }) };
  }

  #gameLine({ nickname, game }: Played): string {
    const t = this.#t;
    const result = t(game.won ? 'game.win' : 'game.loss');
    return joined([
      `**${game.mode === 'cobalt' ? result : t('post.placement', { placement: game.placement })} ${plain(nickname)}**`,
      plain(this.names?.characters[game.characterCode] ?? ''),
      `${game.kills}/${game.deaths}/${game.assists}`,
      t('post.damage', { amount: game.damage }),
      this.#rp(game.rpChange),
    ]);
  }

  /** One line a member, most RP gained first. */
  #summary(title: string, rows: readonly Played[]): Embed {
    const t = this.#t;
    const members = new Map<string, Game[]>();
    for (const { nickname, game } of rows)
      members.set(nickname, [...(members.get(nickname) ?? []), game]);
    const gain = ({ rpChange }: Pick<Period, 'rpChange'>): number =>
      rpChange ?? Number.MIN_SAFE_INTEGER;
    const lines = [...members]
      .map(([nickname, played]) => ({ nickname, ...periodOf(played) }))
      .sort((a, b) => gain(b) - gain(a) || b.games - a.games)
      .map((one) =>
        joined([
          `**${plain(one.nickname)}**`,
          t('gameCount', { count: one.games }),
          t('winCount', { count: one.wins }),
          this.#rp(one.rpChange),
        ]),
      );
    const total = t('gameCount', { count: new Set(rows.map(({ game }) => game.gameId)).size });
    return this.#embed(joined([title, total]), lines, 'blue');
  }

  #rp(change: number | null): string {
    return change === null
      ? ''
      : `${change.toLocaleString(this.group.language, { signDisplay: 'exceptZero' })} RP`;
  }

  #embed(title: string, lines: string[], colour: keyof typeof COLOURS): Embed {
    const shown = lines.slice(0, MOST_LINES);
    while (shown.join('\n').length > DESCRIPTION_LENGTH) shown.pop();
    if (shown.length < lines.length)
      shown.push(this.#t('post.others', { amount: lines.length - shown.length }));
    const { name, slug } = this.group;
    const url = this.#site && `${this.#site}/groups/${encodeURIComponent(slug)}`;
    // Discord reads no markup in an author's name.
    return { author: { name, url }, title, description: shown.join('\n'), color: COLOURS[colour] };
  }
}

function joined(parts: string[]): string {
  return parts.filter(Boolean).join(' · ');
}
