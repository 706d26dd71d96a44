import { stripVTControlCharacters } from 'node:util';
import { fileProblem, type Problem } from '../core/problems/problem.ts';
import { displayPath, isSystemError, systemProblem } from '../node/files.ts';
import { ProblemsError } from '../node/problems-error.ts';

/** What Astro, Vite and the bundler add to an error. */
interface BuildError extends Error {
  errors?: unknown[];
  id?: string;
  loc?: { file?: string; line?: number };
}

/** What Astro threw, as problems. `folder` stands in where it names no file. */
export function failureProblems(thrown: unknown, folder: string): Problem[] {
  const error: BuildError = thrown instanceof Error ? thrown : new Error(String(thrown));
  if (error instanceof ProblemsError) return error.problems;
  // The bundler is a native program, which tells of a full disk in words only.
  if (/No space left|ENOSPC|os error 28/.test(error.message))
    return [systemProblem({ ...error, code: 'ENOSPC' }, folder)];
  if (error.errors?.length) return error.errors.flatMap((one) => failureProblems(one, folder));
  if (isSystemError(thrown)) return [systemProblem(thrown)];
  const file = (error.loc?.file ?? error.id)?.replace(/^\0|\?.*/g, '');
  const [cause] = stripVTControlCharacters(error.message).trim().split('\n');
  return [
    fileProblem(displayPath(file ?? folder), 'build', {
      line: error.loc?.line,
      message: `Astro failed: ${cause ?? error.name}`,
      fix: 'If this names a file of yours, fix it. Otherwise reinstall mcp-directory, and report the failure if it remains.',
    }),
  ];
}
