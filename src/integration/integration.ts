import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, AstroIntegration, HookParameters } from 'astro';
import { hasErrors, type Problem } from '../core/problems/problem.ts';
import { exampleNotes } from '../core/status/example.ts';
import { waitingNotes } from '../core/status/waiting.ts';
import { commandLine, THROUGH_NPX } from '../node/command-line.ts';
import { listFiles } from '../node/files.ts';
import { hostFilesOf, writeServerConfigs } from '../node/hosts/host-files.ts';
import { formatProblems } from '../node/problem-text.ts';
import { ProblemsError } from '../node/problems-error.ts';
import { DEFAULT_CATALOG, type ProjectOptions } from '../node/project.ts';
import { withSiteOutputs } from '../node/site/site.ts';
import { publicFolderProblems, syncPublicFolder } from '../node/site/static-files.ts';
import { addGenerated, asFolder, finishHostSite, finishWholeSite } from './built-site.ts';
import { clashProblems, isOurRoute } from './clashes.ts';
import { type Content, type ContentLoader, devContentLoader, loadPageContent } from './content.ts';
import { liveSiteModule, storedSiteModule, writeSiteData } from './site-module.ts';
import { followProject, serveFiles } from './dev-server.ts';
import { ownDependencies } from './outside-root.ts';
import { addPages, routeFiles } from './pages.ts';
import { placementIn } from './placement.ts';

/** From our own `dev`, which has reported the site's problems. */
export interface Loaded {
  site: Content;
  load: ContentLoader;
}

const loadWhole: ContentLoader = (options) => withSiteOutputs(loadPageContent(options));

export function createIntegration(
  options: ProjectOptions & { prefix?: string },
  loaded?: Loaded,
): AstroIntegration {
  let command: HookParameters<'astro:config:setup'>['command'];
  let config: AstroConfig;
  let hasHost: boolean;
  let site: Content;
  let load: () => Content;
  let ourPatterns: Set<string>;

  const report = (problems: Problem[]): void => {
    if (command === 'build' && hasErrors(problems)) throw new ProblemsError(problems);
    if (command === 'build' || command === 'dev') process.stderr.write(formatProblems(problems));
  };

  const updatePublicFolder = async (next: Content): Promise<Problem[]> => {
    if (hasHost) return publicFolderProblems(next, options, fileURLToPath(config.publicDir));
    // `astro check` and `astro sync` must not fix the drift that `generate --check` looks for.
    if (command !== 'build' && command !== 'dev') return [];
    return (await syncPublicFolder(next, options)).problems;
  };

  return {
    name: 'mcp-directory',
    hooks: {
      async 'astro:config:setup'(astro) {
        ({ command, config } = astro);
        const placement = placementIn(config, options.prefix, options.site);
        ({ hasHost } = placement);
        const catalog =
          loaded?.site.paths.catalog ??
          resolve(fileURLToPath(config.root), options.catalog ?? DEFAULT_CATALOG);
        const loader = loaded?.load ?? (command === 'dev' ? devContentLoader() : loadWhole);
        load = () => loader({ ...options, ...placement, catalog });
        if (loaded && !astro.isRestart) {
          ({ site } = loaded);
        } else {
          const next = load();
          if (!hasErrors(next.problems)) next.problems.push(...(await updatePublicFolder(next)));
          report(next.problems);
          if (!loaded || !hasErrors(next.problems)) site = next;
        }

        astro.addWatchFile(site.paths.settings);
        astro.updateConfig({ vite: { plugins: [ownDependencies()] } });
        const file = fileURLToPath(new URL('site.bin', astro.createCodegenDir()));
        addPages(astro, hasHost, {
          outline: () => ({ ...site, settings: site.directory.settings }),
          siteModule() {
            if (command === 'dev') return liveSiteModule(() => site, file);
            writeSiteData(site, file);
            return storedSiteModule(file);
          },
        });
      },
      'astro:routes:resolved'({ routes }) {
        const ours = routes.filter(({ entrypoint }) => isOurRoute(config, entrypoint));
        ourPatterns = new Set(ours.map(({ pattern }) => pattern));
        const paths = routes.map(({ pattern, entrypoint }) => ({
          pathname: pattern,
          component: entrypoint,
        }));
        if (hasHost) report(clashProblems(site, config, paths));
      },
      'astro:server:setup'({ server }) {
        serveFiles(server, () => site);
        followProject(server, site.paths, {
          reload() {
            const next = load();
            report(next.problems);
            // The last good pages stay up while a file is half typed.
            if (!hasErrors(next.problems)) site = next;
          },
          async afterwards() {
            report(await updatePublicFolder(site));
          },
        });
      },
      'astro:build:start'({ setPrerenderer }) {
        if (hasHost && !config.adapter) {
          // Only here are the paths of dynamic routes known, such as Starlight's.
          setPrerenderer((prerenderer) => ({
            ...prerenderer,
            async getStaticPaths() {
              const found = await prerenderer.getStaticPaths();
              const paths = (Array.isArray(found) ? found : found.paths).map(
                ({ pathname, route }) => ({ pathname, component: route.component }),
              );
              report(clashProblems(site, config, paths));
              return found;
            },
          }));
        }
      },
      async 'astro:build:done'({ dir, assets, logger }) {
        const folder = fileURLToPath(dir);
        const filesOf = (isOurs: boolean): string[] =>
          routeFiles(
            folder,
            [...assets].filter(([pattern]) => ourPatterns.has(pattern) === isOurs),
          );
        const publicFolder = fileURLToPath(config.publicDir);
        const ours = filesOf(true).map((file) => asFolder(folder, file));
        const output = { folder, publicFolder, ours, hosts: filesOf(false) };
        if (hasHost) {
          await finishHostSite(site, output);
        } else {
          await addGenerated(site, folder);
          finishWholeSite(site, output, listFiles(folder));
          report(
            writeServerConfigs(
              folder,
              site.directory.settings,
              hostFilesOf(site, folder).besideSite,
            ),
          );
        }
        const notes = [
          ...exampleNotes(site.directory.settings),
          ...waitingNotes(site.directory, commandLine(options, THROUGH_NPX)),
        ];
        if (notes.length > 0) logger.info(notes.join('\n'));
      },
    },
  };
}
