import { randomBytes } from 'node:crypto';
import type { Content, Outcome } from '../../core/outcome.ts';
import { wordsHashOf } from '../../extract/facts/words.ts';

export function madeUpUrl(root: string): string {
  return `${root}sitemapsmith-${randomBytes(6).toString('hex')}-0`;
}

/** Given what the site answered for a made-up URL, tells whether another page is that same answer. */
export function soft404Test(answer: Outcome | undefined): (page: Content) => boolean {
  const missing = answer?.kind === 'page' ? answer.content : undefined;
  if (!missing) return () => false;
  return (content) => {
    const { digest, fingerprint, textHash } = content;
    if (digest === missing.digest) return true;
    // An error page often repeats the path or shows a request number. Such differences are ignored only if it says that it is an error.
    if (missing.says === 'missing')
      return fingerprint === missing.fingerprint || (textHash !== 0 && wordsHashOf(content) === wordsHashOf(missing));
    // Pages without words can be told apart only by their bytes.
    return textHash !== 0 && textHash === missing.textHash && fingerprint === missing.fingerprint;
  };
}
