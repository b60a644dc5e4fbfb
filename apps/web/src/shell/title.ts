import { useEffect } from 'react';
import { useSite } from '../api/queries.ts';
import { useNote } from '../drawing/drawn.ts';

export function useTitle(subject: string): void {
  const siteName = useSite()?.name;
  useNote({ title: subject });
  useEffect(() => {
    if (siteName) document.title = `${subject} · ${siteName}`;
  }, [subject, siteName]);
}
