import { expect, test } from 'vitest';
import { patternMatcher } from '../../src/url/patterns.ts';

test.for(['/caf\u00e9', '/cafe\u0301'])('the pattern %j matches an accent in either spelling', (pattern) => {
  const paths = ['/caf%C3%A9/menu', '/cafe%CC%81/menu', '/cafe/menu'];
  expect(paths.map(patternMatcher([pattern]))).toEqual([pattern, pattern, undefined]);
});
