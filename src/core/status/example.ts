import { EXAMPLE_NAMESPACE, EXAMPLE_SITE, type Settings } from '../listing/settings.ts';

/** A note and not a warning, so that the shipped catalog can be tried under --strict. */
export function exampleNotes({ site, namespace }: Settings): string[] {
  const keys = [
    site === EXAMPLE_SITE && `"site" (${site})`,
    namespace === EXAMPLE_NAMESPACE && `"namespace" (${namespace})`,
  ].filter(Boolean);
  return keys.length > 0
    ? [`Before you publish, change the example ${keys.join(' and ')} in directory.json.`]
    : [];
}
