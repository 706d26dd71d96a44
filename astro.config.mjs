import { defineConfig } from 'astro/config';
import { mcpDirectory } from './src/integration/index.ts';

process.env.ASTRO_TELEMETRY_DISABLED = '1';

export default defineConfig({ integrations: [mcpDirectory()] });
