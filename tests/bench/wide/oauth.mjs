// The requests of an OAuth app, and of the browser in which its user consents. Redirects are read, never followed.
import { createHash } from 'node:crypto';

export const REDIRECT_URI = 'https://assistant.example/callback';
const VERIFIER = 'a-verifier-of-at-least-forty-three-characters';

export const form = (path, fields, more) => ({ path, body: String(new URLSearchParams(fields)), ...more });

export function consentPage(server, client_id, path, cookie) {
  const query = new URLSearchParams({
    client_id,
    response_type: 'code',
    redirect_uri: REDIRECT_URI,
    code_challenge: createHash('sha256').update(VERIFIER).digest('base64url'),
    code_challenge_method: 'S256',
    ...(path && { resource: server.origin + path }),
  });
  return { method: 'GET', path: `/authorize?${query}`, headers: server.browser(cookie) };
}

/** Its value is the code. */
export function consent({ path, headers }) {
  const read = (answer) => new URL(answer.headers.location).searchParams.get('code');
  return form(path, { intent: 'allow' }, { headers, status: 303, read });
}

export function redemption(client_id, code) {
  const proof = { code, code_verifier: VERIFIER, redirect_uri: REDIRECT_URI };
  return form('/token', { grant_type: 'authorization_code', client_id, ...proof });
}

export async function connect(server, clientId, path, cookie) {
  const code = await server.send(consent(consentPage(server, clientId, path, cookie)));
  return server.send(redemption(clientId, code));
}
