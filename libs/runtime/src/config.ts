import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import { FatalError } from './fatal-error.ts';
import { tierLinesSetting } from './tier-lines-setting.ts';

const REAL_API_URL = 'https://open-api.bser.io';

function number(min: number, max: number): z.ZodCoercedNumber {
  const error = `must be a number from ${min} to ${max}`;
  return z.coerce.number({ error }).min(min, error).max(max, error);
}

function whole(min: number, max: number): z.ZodCoercedNumber {
  return number(min, max).refine(Number.isInteger, 'must be a whole number');
}

function url(protocol: RegExp, example: string): z.ZodURL {
  return z.url({ protocol, error: `must be a URL like ${example}` });
}

const onOff = z.stringbool({ error: 'must be on or off' });

function line(most: number): z.ZodString {
  const error = `must be one line of up to ${most} characters`;
  return z.string().regex(new RegExp(`^\\P{Cc}{1,${most}}$`, 'u'), error);
}

const secret = z.string().regex(/^[\x21-\x7e]+$/, 'must be printable ASCII without spaces');
const webUrl = url(/^https?$/, 'https://example.com').transform((text) => text.replace(/\/+$/, ''));

// No shell has expanded a `~` that comes from .env.
const folder = z.string().transform((path) => resolve(path.replace(/^~(?=\/|$)/, homedir)));

const settings = z.object({
  REDIS_URL: url(/^rediss?$/, 'redis://localhost:6379').optional(),
  REDIS_SENTINELS: z
    .string()
    .regex(/^[^\s,]+:\d+(\s*,\s*[^\s,]+:\d+)*$/, 'must be a list like host1:26379,host2:26379')
    .optional(),
  REDIS_SENTINEL_NAME: z.string().default('restat'),
  REDIS_SENTINEL_USERNAME: z.string().optional(),
  REDIS_SENTINEL_PASSWORD: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a URL like postgres://user:password@localhost/restat')
    .refine((text) => !text.includes('#'), 'must have %23 in place of each #')
    .optional(),
  DATA_DIR: folder.optional(),
  HOST: z.string().default('127.0.0.1'),
  PORT: whole(0, 65_535).default(3000),
  PUBLIC_URL: webUrl.optional(),
  SITE_NAME: line(60).default('Restat'),
  SITE_CONTACT: line(300).optional(),
  SITE_DOMAIN: z
    .string()
    .regex(
      /^([a-z\d-]+\.)+[a-z][a-z\d-]+$/i,
      'must be a domain alone in ASCII, like stats.example.com, without https:// or a port',
    )
    .optional(),
  RTMP_PORT: whole(1, 65_535).default(1935),
  TRUST_PROXY: whole(0, 10).default(0),
  OPS_HOST: z.string().default('127.0.0.1'),
  OPS_PORT: whole(0, 65_535).optional(),
  ER_API_KEY: secret.optional(),
  ER_API_URL: webUrl.optional(),
  ER_API_RPS: number(0.01, 1_000_000).default(1),
  ER_API_TIMEOUT_SECONDS: number(0.1, 60).default(10),
  RENEW_TIMEOUT_SECONDS: number(0.1, 300).default(30),
  RENEW_COOLDOWN_SECONDS: number(0, 86_400).default(30),
  CLIENT_RENEWS_PER_MINUTE: whole(0, 1_000_000).default(20),
  MAX_QUEUED_CLICKS: whole(1, 1_000_000).default(10_000),
  MAX_BACKLOG_MB: number(0.01, 1_000_000).default(640),
  MAX_SOCKETS: whole(1, 1_000_000).default(10_000),
  FLUSH_INTERVAL_SECONDS: number(0.05, 86_400).default(10),
  PERIODIC_RENEWAL: onOff.default(true),
  CENSUS: onOff.default(true),
  CENSUS_DAYS: number(0, 90).default(14),
  CENSUS_MAX_GB: number(0.001, 1_000_000).default(10),
  ARCHIVE: onOff.default(false),
  ARCHIVE_DIR: folder.optional(),
  TRACK_TOP_PLAYERS: whole(0, 1000).default(0),
  FEATURED_PLAYERS: z
    .string()
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .default([]),
  TIER_LINES: tierLinesSetting,
  LIVE_GRACE_SECONDS: number(0, 3600).default(15),
  LIVE_RENEW_SECONDS: number(0.1, 3600).default(30),
  OVERLAY_GRACE_SECONDS: number(0, 3600).default(300),
  GROUP_RENEW_SECONDS: number(0.1, 3600).default(120),
  DISCORD_URL: webUrl.default('https://discord.com'),
  IMAGE_URL_TEMPLATE: z
    .string()
    .regex(/^https?:\/\/[\w.:-]+\/.*\{code\}/, 'must be like https://example.com/{kind}/{code}.png')
    .optional(),
  ADMIN_TOKEN: secret.optional(),
  HOOK_SECRET: z
    .string()
    .regex(/^[\w.~-]+$/, 'must hold only letters, digits and . _ ~ -')
    .optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error'))
    .default('info'),
});

export const SETTING_NAMES: readonly string[] = Object.keys(settings.shape);

/** Where games come from. A store only ever holds one of the two. */
export type Source = 'demo' | 'real';

/** The settings under their own names, so that code, docs and messages share one word for each. */
export type Config = z.infer<typeof settings> & { source: Source };

/** Throws one error that lists every bad setting, without its value. A blank setting is unset. */
export function loadConfig(
  env: NodeJS.ProcessEnv,
  required: readonly (keyof z.infer<typeof settings>)[] = [],
): Config {
  const given = Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
  if (given.ER_API_KEY) given.ER_API_URL ??= REAL_API_URL;
  if (given.REDIS_SENTINELS) given.REDIS_URL ??= 'redis://master';
  if (given.DATA_DIR)
    given.ARCHIVE_DIR ??= `${given.DATA_DIR}/${given.ER_API_KEY ? 'archive' : 'demo-archive'}`;
  const parsed = settings.safeParse(given);
  const faults = [
    ...(parsed.error?.issues.map(({ path, message }) => `${path.join('.')} ${message}`) ?? []),
    ...required.filter((name) => !given[name]).map(missing),
  ];
  if (!parsed.success || faults.length > 0) {
    throw new FatalError(['Bad settings:', ...faults].join('\n  '));
  }
  if (parsed.data.SITE_DOMAIN) parsed.data.PUBLIC_URL ??= `https://${parsed.data.SITE_DOMAIN}`;
  return { ...parsed.data, source: parsed.data.ER_API_KEY ? 'real' : 'demo' };
}

function missing(name: string): string {
  return name === 'ER_API_URL'
    ? 'ER_API_KEY is not set (for the demo, set ER_API_URL to a simulator)'
    : `${name} is not set`;
}
