import type { AdminGroup, PostKind, SavedGroup } from '@restat/contracts';
import { LANGUAGES } from '@restat/languages';
import { type ReactNode, useEffect } from 'react';
import { groupPath } from '../api/request.ts';
import { Dialog } from '../controls/dialog.tsx';
import { useLanguage } from '../language/translation.ts';
import { useAdminCall } from './admin-api.ts';

const POSTS: Record<PostKind, string> = {
  games: 'Each new game',
  promotions: 'Promotions',
  weekly: 'A weekly summary',
};

const languageNames = new Intl.DisplayNames('en', { type: 'language' });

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
    const { webhook, removeWebhook, ...fields } = Object.fromEntries(form);
    const discordWebhook = String(webhook).trim() || (removeWebhook ? null : undefined);
    const body = { ...fields, posts: form.getAll('posts'), discordWebhook };
    mutate(
      group
        ? { method: 'PATCH', path: groupPath(group.slug), body }
        : { method: 'POST', path: '/groups', body },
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
        <label>
          Nicknames
          <textarea
            className="input"
            name="nicknames"
            rows={7}
            spellCheck={false}
            placeholder="Up to 200: one a line, or with commas between them"
            defaultValue={group?.members.map(({ nickname }) => nickname).join('\n')}
          />
        </label>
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
