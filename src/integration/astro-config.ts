import mdx from '@astrojs/mdx';
import type { HookParameters } from 'astro';
import type { Settings } from '../core/settings.ts';

type ConfigUpdate = Parameters<HookParameters<'astro:config:setup'>['updateConfig']>[0];

export function astroConfig({ site, base }: Settings): ConfigUpdate {
  return {
    site: new URL(site).origin,
    base,
    integrations: [mdx()],
    devToolbar: { enabled: false },
    // The CSP allows no inline style or script.
    build: { inlineStylesheets: 'never', concurrency: 8 },
    vite: { build: { assetsInlineLimit: 0 } },
  };
}
