import { render } from 'preact';
import { refresh } from './core/query.ts';
import { loadSession, session } from './core/session.ts';
import { useStore } from './core/store.ts';
import { Entrance, SignIn, SwitchUser } from './pages/entrance.tsx';
import { FirstRun, setUp } from './pages/first-run.tsx';
import { Shell } from './shell.tsx';
import { Dialogs } from './ui/dialog.tsx';
import { Failure } from './ui/states.tsx';
import { Toasts } from './ui/toast.tsx';
import './styles/base.css';
import './styles/chart.css';
import './styles/controls.css';
import './styles/parts.css';
import './styles/shell.css';
import './styles/table.css';

function App() {
  const state = useStore(session);
  const isSettingUp = useStore(setUp) !== undefined;
  if (state === undefined) return null;
  if (typeof state === 'string') {
    return (
      <Entrance title="The console cannot start">
        <Failure message={state} />
        <button type="button" onClick={() => void loadSession()}>
          Try again
        </button>
      </Entrance>
    );
  }
  if (state.baseUrl !== location.origin) {
    return (
      <Entrance title="Portico has another address" about="Signing in works only at the address that is configured.">
        <a href={`${state.baseUrl}/console/`}>{state.baseUrl}/console/</a>
      </Entrance>
    );
  }
  if (!state.tenantExists || isSettingUp) return <FirstRun />;
  if (!state.user) return state.support ? <SwitchUser support={state.support} /> : <SignIn />;
  return (
    <>
      <Shell user={state.user} support={state.support} />
      <Dialogs />
      <Toasts />
    </>
  );
}

// Someone who comes back from another window has often just connected a client.
addEventListener('focus', refresh);
render(<App />, document.body.appendChild(document.createElement('div')));
void loadSession();
