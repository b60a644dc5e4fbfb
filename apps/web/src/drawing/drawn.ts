import type { Drawing } from '@restat/contracts/drawing';
import { createContext, useContext, useState } from 'react';

/** What a page tells the server about itself while it is drawn. */
export interface Notes {
  title?: string;
  /** What a shared link shows. Those that are missing are left out. */
  facts?: (string | false | null | undefined)[];
  missing?: boolean;
  redirect?: { address: string; state: unknown };
}

export const DrawingContext = createContext<Drawing | null>(null);
export const NotesContext = createContext<Notes | null>(null);

/**
 * What the page is drawn from, on the server and during hydration. Those two must give the same
 * HTML, so until this is null a component must not show what only the browser knows.
 */
export function useDrawing(): Drawing | null {
  return useContext(DrawingContext);
}

/** Of the player or group that the page came with, if the caller came with it too. */
export function useDrawnVersion(): string | undefined {
  return useState(useDrawing()?.version)[0];
}

/** Does nothing in the browser. */
export function useNote(note: Notes): void {
  const notes = useContext(NotesContext);
  if (notes) Object.assign(notes, note);
}
