import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

export function launchChromium() {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-quic'] });
}

/** Opens an authorization URL, signs in if need be, allows access, and returns the code. */
export async function allowAccess(page, url, { email, password }) {
  await page.goto(String(url));
  if (await page.getByLabel('Password').count()) {
    await page.getByLabel('Email address').fill(email);
    await page.getByLabel('Password').fill(password);
    await page.getByRole('button', { name: 'Sign in' }).click();
  }
  const redirect = page.waitForRequest(/\/callback[^?]*\?/);
  await page.getByRole('button', { name: 'Allow' }).click();
  await (await redirect).response();
  return new URL((await redirect).url()).searchParams.get('code');
}
