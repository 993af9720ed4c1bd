import { codeOf, usageError } from '../core/errors.ts';

/** Loads what a plain install leaves out, and gives the install command where it is missing. */
export async function loadOptional<T>(load: () => Promise<T>, feature: string, packages: string): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (!codeOf(error).endsWith('MODULE_NOT_FOUND')) throw error;
    throw usageError(
      `${feature} needs more than a plain install has. Run "npm install ${packages}" where sitemapsmith is installed (add -g if that is global).`,
    );
  }
}
