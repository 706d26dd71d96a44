import { formatJson } from '../../core/json/value.ts';
import type { Settings } from '../../core/settings.ts';

/** Shows that `build` made a folder, and so may replace it. */
export const SITE_MARKER = '.mcp-directory.json';

export function formatSiteMarker({ site }: Settings): string {
  return formatJson({ markerVersion: 1, site });
}
