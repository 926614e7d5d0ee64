// What is shown before there is a user.
import type { ComponentChildren } from 'preact';
import { post, type Values } from '../core/api.ts';
import { loadSession } from '../core/session.ts';
import { SchemaForm } from '../form/schema-form.tsx';
import type { Schema } from '../form/schema.ts';
import { Brand } from '../ui/icon.tsx';
import { Card, Screen } from '../ui/layout.tsx';

/** These actions come before a session, and so before the server tells its schemas. */
export const requiredTexts = (...names: string[]): Schema => ({
  properties: Object.fromEntries(names.map((name) => [name, { type: 'string' }])),
  required: names,
});

export function Entrance(props: { title: string; about?: string; children: ComponentChildren }) {
  return (
    <main class="entrance">
      <div class="top">
        <Brand /> <small>{location.host}</small>
      </div>
      <Card>
        <Screen {...props} />
      </Card>
    </main>
  );
}

export async function enter(action: string, args?: Values): Promise<void> {
  await post(action, args);
  await loadSession();
}

/** Loading the page anew leaves nothing of the user in memory. */
export function signOut(): void {
  void post('sign_out').finally(() => location.replace('/console/'));
}

export function SignIn() {
  return (
    <Entrance title="Sign in">
      <SchemaForm
        schema={requiredTexts('email', 'password')}
        hints={{
          email: { label: 'Email address', autocomplete: 'username' },
          password: { input: 'password', autocomplete: 'current-password' },
        }}
        submit="Sign in"
        onSubmit={(values) => enter('sign_in', values)}
      />
      <small>Forgot your password? Your administrator can give you a link to set a new one.</small>
    </Entrance>
  );
}

export function SwitchForm({ onDone }: { onDone?: () => void }) {
  return (
    <SchemaForm
      schema={requiredTexts('email')}
      hints={{ email: { label: 'Email address' } }}
      submit="Act as this user"
      onSubmit={(values) => enter('switch_user', values).then(onDone)}
    />
  );
}

export function SwitchUser({ support }: { support: string }) {
  return (
    <Entrance title="Switch to a user" about={`You are here as ${support}, which has no rights of its own.`}>
      <SwitchForm />
      <button type="button" class="link" onClick={signOut}>
        End support access
      </button>
    </Entrance>
  );
}
