import type { AdminGroup, PostKind, SavedGroup } from '@restat/contracts';
import { LANGUAGES } from '@restat/languages';
import { type ReactNode, useEffect } from 'react';
import { groupPath } from '../api/request.ts';
import { Dialog } from '../controls/dialog.tsx';
import { useLanguage } from '../language/translation.ts';
import { useAdminCall } from './admin-api.ts';
import { NicknamesField } from './nicknames-field.tsx';

const POSTS: Record<PostKind, string> = {
  games: 'Each new game',
  promotions: 'Promotions',
  weekly: 'A weekly summary',
};

const languageNames = new Intl.DisplayNames('en', { type: 'language' });

/** Only what this form changed, so that it undoes nothing that someone else saved meanwhile. */
function changesTo(group: AdminGroup, settings: object, nicknames: string[]): object {
  const changed = Object.entries(settings).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(group[key as keyof AdminGroup]),
  );
  // Adding a name that the game did not know looks it up again.
  const known = group.members.filter(({ status }) => status !== 'not_found');
  return {
    ...Object.fromEntries(changed),
    addNicknames: nicknames.filter((one) => !known.some(({ nickname }) => nickname === one)),
    removeNicknames: group.members
      .map(({ nickname }) => nickname)
      .filter((one) => !nicknames.includes(one)),
  };
}

interface GroupFormProps {
  /** None for a new group. */
  group?: AdminGroup;
  onSaved: (saved: SavedGroup) => void;
  onClose: () => void;
}

export function GroupForm({ group, onSaved, onClose }: GroupFormProps): ReactNode {
  const { mutate, data: saved, error, isPending } = useAdminCall<SavedGroup>();
  const siteLanguage = useLanguage();
  const timeZone = group?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  useEffect(() => {
    if (!saved) return;
    onSaved(saved);
    onClose();
  }, [saved, onSaved, onClose]);

  function save(form: FormData): void {
    const { name, timeZone, language, webhook, removeWebhook } = Object.fromEntries(form);
    const discordWebhook = String(webhook).trim() || (removeWebhook ? null : undefined);
    const settings = { name, timeZone, language, posts: form.getAll('posts'), discordWebhook };
    const nicknames = form.getAll('nickname').map(String);
    mutate(
      group
        ? {
            method: 'PATCH',
            path: groupPath(group.slug),
            body: changesTo(group, settings, nicknames),
          }
        : { method: 'POST', path: '/groups', body: { ...settings, nicknames } },
    );
  }

  return (
    <Dialog title={group ? 'Edit group' : 'New group'} onClose={onClose}>
      <form
        className="group-form"
        onSubmit={(event) => {
          event.preventDefault();
          save(new FormData(event.currentTarget));
        }}
      >
        <label>
          Name
          <input className="input" name="name" required maxLength={60} defaultValue={group?.name} />
        </label>
        <NicknamesField members={group?.members.map(({ nickname }) => nickname) ?? []} />
        <div className="group-form-pair">
          <label>
            Time zone
            <select className="input" name="timeZone" defaultValue={timeZone}>
              {[...new Set([...Intl.supportedValuesOf('timeZone'), 'UTC', timeZone])].map(
                (zone) => (
                  <option key={zone}>{zone}</option>
                ),
              )}
            </select>
          </label>
          <label>
            Language of posts
            <select
              className="input"
              name="language"
              defaultValue={group?.language ?? siteLanguage}
            >
              {LANGUAGES.map((code) => (
                <option key={code} value={code}>
                  {languageNames.of(code)}
                </option>
              ))}
            </select>
          </label>
        </div>
        <label>
          Discord webhook URL
          <input
            className="input"
            name="webhook"
            type="password"
            // Without this, a browser would fill the field with the saved admin token.
            autoComplete="new-password"
            placeholder={group?.discord.on ? 'Leave empty to keep the present one' : 'Optional'}
          />
        </label>
        <fieldset>
          <legend>Post to Discord</legend>
          {Object.entries(POSTS).map(([kind, label]) => (
            <label key={kind}>
              <input
                type="checkbox"
                name="posts"
                value={kind}
                defaultChecked={group?.posts.includes(kind as PostKind) ?? true}
              />
              {label}
            </label>
          ))}
          {(group?.discord.on || group?.discord.fault) && (
            <label>
              <input type="checkbox" name="removeWebhook" />
              Remove the webhook
            </label>
          )}
        </fieldset>
        {error && (
          <p className="bad" role="alert">
            {error.message}
          </p>
        )}
        <button className="button primary" disabled={isPending}>
          Save
        </button>
      </form>
    </Dialog>
  );
}
