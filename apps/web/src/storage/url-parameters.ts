import { wholeNumberIn } from '@restat/contracts/pages';
import { useLocation, useSearchParams } from 'react-router';

export interface UrlParameters {
  /** A value that is not among the choices counts as absent. */
  choice: <Choice extends string>(name: string, choices: readonly Choice[]) => Choice | undefined;
  text: (name: string) => string;
  wholeNumber: (name: string) => number | undefined;
  /** An empty value removes its parameter. */
  change: (changes: Record<string, string>) => void;
  /** The same, for what is too small to be a step of the Back button, such as a typed letter. */
  amend: (changes: Record<string, string>) => void;
}

/** The state that a page keeps in its URL, so that it can be shared and gone back to. */
export function useUrlParameters(): UrlParameters {
  const [parameters, setParameters] = useSearchParams();
  const { state } = useLocation();
  const merged = (changes: Record<string, string>): [string, string][] =>
    Object.entries({ ...Object.fromEntries(parameters), ...changes }).filter(([, value]) => value);
  return {
    choice: (name, choices) => choices.find((choice) => choice === parameters.get(name)),
    text: (name) => parameters.get(name) ?? '',
    wholeNumber: (name) => wholeNumberIn(parameters.get(name)),
    change: (changes) => setParameters(merged(changes)),
    amend: (changes) => setParameters(merged(changes), { replace: true, state }),
  };
}
