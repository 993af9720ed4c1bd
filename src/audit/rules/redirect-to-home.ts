import { movesOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';

export const redirectToHome: Rule = {
  name: 'redirect-to-home',
  title: 'Pages that redirect to the home page',
  severity: 'error',
  means: 'A page of production redirects to the home page here. An index file such as /index.php does not count.',
  matters:
    'Google takes it for a missing page, so its ranking is lost, and its visitors do not find what they came for.',
  fix: 'Redirect it to the page that replaces it, or answer 410 if none does.',
  hint: '--suggest-redirects proposes targets.',
  needs: ['compare', 'listed'],
  covers: ['redirect-wrong', 'redirect-chain'],
  *find(audited): Generator<Fault> {
    for (const { url, route, fate } of movesOf(audited))
      if (fate === 'sent-home') yield { url, message: `Here it redirects to the home page, ${route.at(-1)}` };
  },
};
