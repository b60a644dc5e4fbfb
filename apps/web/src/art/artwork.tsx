import './art.css';
import type { PictureKind } from '@restat/stats';
import { type ReactNode, useState } from 'react';
import { useSite } from '../api/queries.ts';
import { useTranslation } from '../language/translation.ts';

/** The kinds that an operator's own image host is asked for. */
const TEMPLATE_KINDS: readonly PictureKind[] = ['character', 'weapon', 'item', 'tier'];

interface Picture {
  url: string;
  /** For the image that shows it. Once it has failed to load, there is no picture. */
  onError: () => void;
}

/** A thing's imported picture, or else the one on the operator's image host. */
function usePicture(kind: PictureKind, code: number | string): Picture | undefined {
  const imported = useTranslation().catalog?.pictures;
  const template = useSite()?.imageUrlTemplate;
  const [missingUrl, setMissingUrl] = useState<string>();
  let url: string | undefined;
  if (imported?.codes[kind]?.includes(String(code)))
    url = `/art/${kind}/${code}.webp?v=${imported.version}`;
  else if (TEMPLATE_KINDS.includes(kind))
    url = template?.replaceAll('{kind}', kind).replaceAll('{code}', String(code));
  return url && url !== missingUrl ? { url, onError: () => setMissingUrl(url) } : undefined;
}

interface ArtworkProps {
  kind: PictureKind;
  code: number | string;
  /** What is shown where there is no picture. */
  children?: ReactNode;
}

export function Artwork({ kind, code, children }: ArtworkProps): ReactNode {
  const picture = usePicture(kind, code);
  if (!picture) return children;
  return (
    <img
      className={`artwork artwork-${kind}`}
      src={picture.url}
      alt=""
      loading="lazy"
      referrerPolicy="no-referrer"
      onError={picture.onError}
      ref={(image) => {
        // It may have failed before hydration, when nothing listened.
        if (image?.complete && image.naturalWidth === 0) picture.onError();
      }}
    />
  );
}
