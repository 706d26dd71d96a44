import type { Package, ServerJson } from '../../generated/server-json.ts';
import { memoizeLast } from '../json/memoize.ts';
import { nonEmpty } from '../json/value.ts';
import {
  type Listing,
  type LocalConnection,
  localConnections,
  mcpConnections,
  hostedConnections,
} from '../listing/listing.ts';
import { PUBLISHER_KEY, SERVER_JSON_SCHEMA } from '../mcp-registry/names.ts';
import type { Settings } from '../listing/settings.ts';
import { identityOf } from './identity.ts';
import { toRemote, withoutRepeats } from './inputs.ts';
import { publisherMetadata } from './metadata.ts';
import { toPackage } from './package.ts';

export interface ServerJsonResult {
  document: ServerJson;
  /** Local connections that got no package. */
  leftOut: { connection: LocalConnection; obstacle: string }[];
  omittedMetadata: string[];
}

function build(listing: Listing, settings: Settings): ServerJsonResult {
  const packages: Package[] = [];
  const leftOut: ServerJsonResult['leftOut'] = [];
  for (const connection of localConnections(listing)) {
    const result = toPackage(connection);
    if ('obstacle' in result) leftOut.push({ connection, obstacle: result.obstacle });
    else packages.push(result);
  }
  const metadata = publisherMetadata(listing, settings.metaNamespace);
  const document = {
    $schema: SERVER_JSON_SCHEMA,
    ...identityOf(listing),
    remotes: nonEmpty(withoutRepeats(hostedConnections(listing).map(toRemote))),
    packages: nonEmpty(withoutRepeats(packages)),
    _meta: { [PUBLISHER_KEY]: metadata.value },
  };
  return { document, leftOut, omittedMetadata: metadata.omitted };
}

// Rules, outputs and pages all ask for it.
const buildOnce = memoizeLast(build, 'server-json');

/** Undefined for an entry without an MCP option. */
export function serverJsonOf(listing: Listing, settings: Settings): ServerJsonResult | undefined {
  return mcpConnections(listing).length > 0 ? buildOnce(listing, settings) : undefined;
}
