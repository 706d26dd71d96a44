import { bridgeLead, throughBridge } from './bridge.ts';
import { BRACED_VARIABLE, type Client } from './client.ts';
import { mcpServersBlock } from './config-text.ts';
import type { Filler } from './filler.ts';
import { envFlags, fitsFlags, type Form, headerFlags, shellCommand } from './shell.ts';
import type { LocalTarget, RemoteTarget } from './target.ts';

function localForm(target: LocalTarget, filler: Filler): Form {
  const server = filler.local(target);
  const args = server.args.length > 0 ? ['--', ...server.args] : [];
  return {
    server,
    flags: fitsFlags(server) && ['stdio', ...envFlags(server), server.command, ...args],
  };
}

function remoteForm(target: RemoteTarget, filler: Filler): Form {
  const { transport, oauth } = target;
  const server = filler.remote(target);
  // It signs in only when told to.
  const auth = oauth ? ['--auth', 'oauth'] : [];
  return {
    server: { transport, ...server, auth: oauth ? 'oauth' : undefined },
    flags: fitsFlags(server) && [transport, ...headerFlags(server), ...auth, server.url],
  };
}

export const openHands: Client = {
  id: 'openhands',
  name: 'OpenHands',
  files: ['~/.openhands/mcp.json'],
  secrets: 'Pasted into the file',
  checkedAgainst: 'The manual and source of its command line',
  // Its SDK expands these in other files, and may do so after loading this one.
  expands: BRACED_VARIABLE,
  instruct(given, filler) {
    const needsApp = given.kind === 'remote' && given.app !== undefined;
    const target = needsApp ? throughBridge(given) : given;
    const { server, flags } =
      target.kind === 'local' ? localForm(target, filler) : remoteForm(target, filler);
    return {
      lead: needsApp
        ? bridgeLead('OpenHands’ command line has no known setting for an OAuth app.')
        : undefined,
      snippet: mcpServersBlock(this.files[0], target.key, server),
      command: flags
        ? shellCommand(['openhands', 'mcp', 'add', target.key, '--transport', ...flags])
        : undefined,
    };
  },
};
