import type { ReactNode } from 'react';
import { createPath, Navigate, useResolvedPath } from 'react-router';
import { useNote } from './drawn.ts';

/** Replaces the address. The server draws the page that it leads to, which saves a round trip. */
export function Redirect({ to, state }: { to: string; state?: unknown }): ReactNode {
  useNote({ redirect: { address: createPath(useResolvedPath(to)), state } });
  return <Navigate replace to={to} state={state} />;
}
