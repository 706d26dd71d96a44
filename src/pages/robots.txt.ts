import { siteUrl } from '../core/settings.ts';
import { SITEMAP_PATH } from '../core/sitemap.ts';
import { currentSite } from '../integration/site-data.ts';

export function GET(): Response {
  const sitemap = siteUrl(currentSite().directory.settings, SITEMAP_PATH);
  return new Response(`User-agent: *\nAllow: /\n\nSitemap: ${sitemap}\n`);
}
