import './search-box.css';
import { nicknameFault } from '@restat/contracts/nickname';
import { splitSearch } from '@restat/contracts/pasted-names';
import {
  type KeyboardEvent,
  type ReactNode,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { useNavigate } from 'react-router';
import { multiPath, playerPath } from '../api/request.ts';
import { TierLabel } from '../art/emblem.tsx';
import { Icon } from '../art/icon.tsx';
import { ASKED } from '../controls/player-link.tsx';
import { useReasonText } from '../controls/states.tsx';
import type { Reason } from '../language/problems.ts';
import { useTranslation } from '../language/translation.ts';
import { useSuggestions } from './suggestions.ts';
import { useUnknownName } from './use-unknown-name.ts';

/** What Safari reports for the Enter that ends a composition, by when `isComposing` is false. */
const IME_KEY_CODE = 229;

/** A whole lobby. More is some other text, pasted by mistake. */
const MAX_NAMES = 24;

function faultOf(nicknames: string[]): Reason | null {
  if (nicknames.length === 0) return 'nickname_empty';
  if (nicknames.length > MAX_NAMES) return 'too_many_names';
  // A browser reads "." and ".." as folders, so they cannot be asked for; nobody has them.
  if (nicknames.some((name) => /^\.\.?$/.test(name))) return 'player_not_found';
  return nicknames.map(nicknameFault).find(Boolean) ?? null;
}

export function SearchBox({ large }: { large?: boolean }): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  const navigate = useNavigate();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [edited, setTyped] = useState<string | null>(null);
  // A wrong name stays in the box, to be corrected.
  const unknownName = useUnknownName();
  const typed = edited ?? unknownName;
  const [open, setOpen] = useState(false);
  const [marked, setMarked] = useState<string>();
  const [fault, setFault] = useState<Reason | null>(null);
  const suggestions = useSuggestions(typed);
  const shown = open && !fault ? suggestions : [];
  const active = shown.findIndex(({ nickname }) => nickname === marked);

  // The visitor may have begun to type before the script came.
  useLayoutEffect(() => {
    const field = input.current!;
    if (field.value !== typed) setTyped(field.value);
    if (field === document.activeElement) setOpen(true);
  }, []);

  function go(entries: string[]): void {
    const nicknames = entries.flatMap((entry) => entry.split(' '));
    const found = faultOf(nicknames);
    setFault(found);
    if (found) return;
    input.current?.blur();
    setTyped(null);
    const [only = '', ...others] = nicknames;
    void navigate(others.length > 0 ? multiPath(entries) : playerPath(only), { state: ASKED });
  }

  function close(): void {
    setOpen(false);
    setMarked(undefined);
    setFault(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE) {
      // This key belongs to the IME. A Korean one sends Enter again once the syllable is done.
      if (event.key === 'Enter') event.preventDefault();
    } else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault();
      setOpen(true);
      const next =
        event.key === 'ArrowDown' ? active + 1 : active < 0 ? shown.length - 1 : active - 1;
      setMarked(shown[next]?.nickname);
    } else if (event.key === 'Escape') {
      close();
    }
  }

  return (
    <form
      className="search"
      data-large={large}
      role="search"
      action="/search"
      onSubmit={(event) => {
        event.preventDefault();
        go(shown[active] ? [shown[active].nickname] : splitSearch(typed));
      }}
    >
      <input
        ref={input}
        name="q"
        role="combobox"
        aria-label={t('search.label')}
        aria-autocomplete="list"
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
        aria-invalid={fault !== null}
        placeholder={t('search.placeholder')}
        autoComplete="off"
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        enterKeyHint="search"
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          setMarked(undefined);
          setFault(null);
          setOpen(true);
        }}
        onPaste={(event) => {
          // The field would make spaces of the line breaks, and a space may be inside one name.
          const lines = event.clipboardData
            .getData('text')
            .trim()
            .split(/\s*[\r\n\t]\s*/);
          if (lines.length < 2) return;
          event.preventDefault();
          document.execCommand('insertText', false, lines.join(', '));
        }}
        onFocus={() => setOpen(true)}
        onBlur={close}
        onKeyDown={onKeyDown}
      />
      <button
        className={large ? 'button primary' : 'button quiet square'}
        aria-label={t('search.submit')}
      >
        <Icon name="search" />
      </button>
      <ul
        id={id}
        className="search-popup"
        role="listbox"
        aria-label={t('search.suggestions')}
        hidden={shown.length === 0}
        // Keeps the focus in the field, or the list would close before the click lands.
        onMouseDown={(event) => event.preventDefault()}
      >
        {shown.map(({ nickname, icon, standing }, index) => (
          <li
            key={nickname}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => go([nickname])}
          >
            {icon && <Icon name={icon} />}
            <b>{nickname}</b>
            {standing && <TierLabel tier={standing.tier} />}
          </li>
        ))}
      </ul>
      {fault && (
        <p className="search-popup bad" role="alert">
          {reasonText(fault)}
        </p>
      )}
    </form>
  );
}
