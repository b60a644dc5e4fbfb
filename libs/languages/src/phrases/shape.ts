import type en from './en.ts';

type PluralForm = 'zero' | 'one' | 'two' | 'few' | 'many';

/** Every English phrase. A counted one needs its `_other` form, and may have any of the rest. */
export type Phrases<English = typeof en> = {
  [Key in keyof English as Exclude<Key, `${string}_one`>]: English[Key] extends string
    ? string
    : Phrases<English[Key]>;
} & {
  [
    Key in keyof English as Key extends `${infer Name}_other` ? `${Name}_${PluralForm}` : never
  ]?: string;
};
