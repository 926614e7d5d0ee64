// The authorization-code flow with PKCE, for the official peer. The redirect is read, never followed.
import { createHash, randomBytes } from 'node:crypto';

export async function signIn(origin) {
  const redirect_uri = `${origin}/callback`;
  const registration = await fetch(`${origin}/register`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ client_name: 'bench', redirect_uris: [redirect_uri], token_endpoint_auth_method: 'none' }),
  });
  const common = { client_id: (await registration.json()).client_id, redirect_uri, resource: `${origin}/mcp` };

  const code_verifier = randomBytes(32).toString('base64url');
  const query = new URLSearchParams({
    ...common,
    response_type: 'code',
    scope: 'mcp',
    state: 'bench',
    code_challenge_method: 'S256',
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
  });
  const redirect = await fetch(`${origin}/authorize?${query}`, { redirect: 'manual' });
  const code = new URL(redirect.headers.get('location')).searchParams.get('code');

  const body = new URLSearchParams({ ...common, grant_type: 'authorization_code', code_verifier, code });
  return (await (await fetch(`${origin}/token`, { method: 'POST', body })).json()).access_token;
}
