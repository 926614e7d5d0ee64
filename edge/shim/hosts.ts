export interface Env {
  TENANT: DurableObjectNamespace;
  ASSETS: Fetcher;
  PORTICO_ORIGIN: string;
  PORTICO_DOMAIN?: string;
}

const MAIN = 'main';
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const LABEL_AND_DOMAIN = /^(?!-)([a-z0-9-]{1,63})(?<!-)\.(.+)$/;

/** `own` is the host name of PORTICO_ORIGIN. */
export function tenantOf(hostname: string, own: string, env: Env): string | undefined {
  if (hostname === own || (LOOPBACK.includes(own) && LOOPBACK.includes(hostname))) return MAIN;
  const [, label, domain] = LABEL_AND_DOMAIN.exec(hostname) ?? [];
  return domain === env.PORTICO_DOMAIN?.toLowerCase() && label !== MAIN ? label : undefined;
}

export function baseUrlOf(tenant: string, env: Env): string {
  const url = new URL(env.PORTICO_ORIGIN);
  if (tenant !== MAIN) url.hostname = `${tenant}.${env.PORTICO_DOMAIN ?? url.hostname}`;
  return url.origin;
}

/** Anywhere but on Cloudflare, which alone names a data centre, the client could have written the header itself. */
export function clientAddressOf(request: Request): string {
  const address = request.headers.get('cf-connecting-ip');
  return address !== null && request.cf?.colo !== undefined ? address : '';
}
