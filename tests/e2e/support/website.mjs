// A venue's own site, on another origin, with hostile styles and a strict content security policy.
import { once } from 'node:events';
import { createServer } from 'node:http';

const STYLE = `
html { font-size: 40px; }
body { margin: 0; padding: 16px; font-size: 16px; background: #efe7da; }
* { color: #a0522d !important; font-family: serif !important; letter-spacing: 3px !important; line-height: 2 !important;
    text-transform: uppercase !important; --card: red !important; --accent: lime !important; }
div, span, p, ul, label, section, dialog { background: red !important; padding: 30px !important; }
button, input, svg, :not(:defined) { display: none !important; }
body > :not(h1)::before { content: 'ADVERT' !important; }
h1 { margin: 0 0 8px; font-size: 20px; }`;

export async function startWebsite() {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://site');
    if (pathname === '/style.css') return response.writeHead(200, { 'content-type': 'text/css' }).end(STYLE);
    const { base, language, ...options } = Object.fromEntries(searchParams);
    const attributes = Object.entries(options).map(([name, value]) => `data-${name}="${value}"`);
    const policy = `default-src 'none'; script-src ${base}; connect-src ${base}; style-src 'self'; require-trusted-types-for 'script'`;
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy });
    response.end(`<!doctype html><html lang="${language}"><title>Trattoria</title>
      <meta name="viewport" content="width=device-width, initial-scale=1"><link rel="stylesheet" href="/style.css">
      <h1>Our own page</h1><script src="${base}/widget.js" ${attributes.join(' ')} async></script>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}
