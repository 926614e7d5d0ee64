import type { Values } from '../../core/api.ts';
import { go } from '../../core/router.ts';
import { ActionButton, ActionForm } from '../../form/action-form.tsx';
import type { Hints } from '../../form/schema.ts';
import { Copyable } from '../../ui/copy.tsx';
import { Card, Notice } from '../../ui/layout.tsx';
import { showFailure, showOutcome } from '../../ui/outcome.tsx';
import type { Api } from './api.ts';

export const CREDENTIALS = [
  { value: 'none', label: 'None' },
  { value: 'bearer', label: 'Bearer token' },
  { value: 'header', label: 'Key in a header' },
  { value: 'basic', label: 'User and password' },
  { value: 'client_credentials', label: 'OAuth client credentials' },
];

const isKind =
  (...kinds: string[]) =>
  (draft: Values) =>
    kinds.includes(String(draft.kind));

const HINTS: Hints = {
  kind: { source: CREDENTIALS, help: '' },
  headerName: { when: isKind('header'), required: true, help: 'Such as X-API-Key.' },
  tokenUrl: { when: isKind('client_credentials'), required: true, help: '' },
  username: { when: isKind('basic', 'client_credentials'), required: true, label: 'User or client id', help: '' },
  secret: {
    when: (draft) => draft.kind !== 'none',
    input: 'password',
    required: true,
    help: 'The token, key, password or client secret. It is never shown again.',
  },
  scope: { when: isKind('client_credentials'), help: 'The scopes to ask for, with spaces between.' },
};

function tested({ ok, status, message }: { ok: boolean; status?: number; message: string }): void {
  if (ok)
    showOutcome('The connection works', <Notice tone="good">{`${message} Its status was ${status ?? ''}.`}</Notice>);
  else showFailure('The connection does not work', message);
}

export function Connection({ api }: { api: Api }) {
  const fixed = { apiId: api.id };
  const test = (
    <ActionButton
      label="Test the connection"
      action="test_api_connection"
      fixed={fixed}
      submit="Send"
      onDone={tested}
    />
  );
  return (
    <>
      <Card title="Address and limits">
        <ActionForm
          action="update_api"
          record={api}
          hints={{
            name: { required: true },
            timeoutSeconds: { label: 'Time-out in seconds' },
            mostAnswerBytes: { label: 'Largest answer in bytes', help: '' },
          }}
          submit="Save address"
        />
      </Card>
      <Card title="Credential" about="A client’s own key or token is never passed on." tools={test}>
        <ActionForm
          action="set_api_credential"
          fixed={fixed}
          initial={api.credential}
          only={Object.keys(HINTS)}
          hints={HINTS}
          submit="Save credential"
        />
      </Card>
      <Card title="Who is calling" about="Each request has a signed JWT in the header Portico-Caller.">
        <Copyable label="Keys to verify it with" text={api.callerKeysUrl} />
      </Card>
      <div class="buttons">
        <ActionButton
          label="Delete API"
          action="delete_api"
          fixed={{ id: api.id }}
          text={`The tools of “${api.name}” are taken off every integration, and its credential is deleted.`}
          onDone={() => go('apis')}
        />
      </div>
    </>
  );
}
