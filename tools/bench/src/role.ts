import { fork } from 'node:child_process';
import { once } from 'node:events';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- any parameters may be declared
type Methods = Record<string, (...args: any[]) => unknown>;

/** A role's process. Calls and replies travel as JSON; make one call at a time. */
export type RoleProcess<M extends Methods> = {
  call<Name extends keyof M & string>(
    method: Name,
    ...args: Parameters<M[Name]>
  ): Promise<Awaited<ReturnType<M[Name]>>>;
  stop(): Promise<void>;
};

const roles = new Map<string, (input: never) => Promise<Methods>>();

/**
 * Declares work that runs in a process of its own, a fork of this bundle. Call it at the top level
 * of a module. Returns a function that starts the process and runs `setUp` there.
 */
export function defineRole<Input, M extends Methods>(
  name: string,
  setUp: (input: Input) => Promise<M>,
): (input: Input) => Promise<RoleProcess<M>> {
  roles.set(name, setUp);
  return async (input) => {
    const child = fork(process.argv[1] as string, ['--role', name], {
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    const exited = once(child, 'exit');
    const reply = async (): Promise<never> => {
      const message = await Promise.race([once(child, 'message'), exited.then(() => undefined)]);
      if (!message) throw new Error(`The ${name} process ended`);
      return (message[0] as { value: never }).value;
    };
    const call = (method: string, ...args: unknown[]): Promise<never> => {
      child.send({ method, args });
      return reply();
    };
    await reply();
    await call('setUp', input);
    return {
      call,
      async stop() {
        child.disconnect();
        await exited;
      },
    };
  };
}

/** The forked side. It ends with its parent, and on any error. */
export function serveRole(name: string): void {
  const methods: Methods = {
    setUp: async (input: never) => void Object.assign(methods, await roles.get(name)?.(input)),
  };
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ method, args }: { method: string; args: unknown[] }) => {
    process.send?.({ value: await methods[method]?.(...args) });
  });
  process.send?.({});
}
