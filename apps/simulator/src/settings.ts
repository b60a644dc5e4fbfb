import { z } from 'zod';

const schema = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: z.coerce.number().int().min(0).max(65_535).default(3000),
  ER_API_RPS: z.coerce.number().positive().default(50),
  SIMULATOR_SEED: z.coerce.number().pipe(z.int32()).default(1),
  SIMULATOR_REPLAY: z.string().optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent']))
    .default('info'),
});

export type Settings = z.infer<typeof schema>;

/** A blank variable counts as unset. Throws one error that lists every bad setting. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const given = Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]);
  const { data, error } = schema.safeParse(Object.fromEntries(given));
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => `  ${path.join('.')}: ${message}`);
  throw new Error(['Bad settings:', ...faults].join('\n'));
}
