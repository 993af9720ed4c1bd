import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, alternates, hub } from '../../support/server.ts';

test('a wrong form, a country for a language, a reserved region, or one code for two URLs', async () => {
  const { brief } = await audited({
    ...hub(5, (i) => alternates({ [['en_US', 'jp', 'en-UK', 'es-419'][i] ?? '']: `/n/${i}` })),
    '/n/4': { ...alternates({ 'zh-Hant-TW': '/n/4' }), main: a('/two') },
    '/two': alternates({ en: '/two', EN: 'https://other.test/' }),
  });
  expect(brief).toEqual([
    'hreflang-invalid /n/0',
    'hreflang-invalid /n/1',
    'hreflang-invalid /n/2',
    'hreflang-invalid /n/3',
    'hreflang-invalid /two',
  ]);
});

test('a region that ISO does not assign', async () => {
  const codes = ['en-ZZ', 'en-xa', 'sr-YU', 'es-IC', 'en-gb', 'en-SS', 'zh-Hant-TW'];
  const { brief } = await audited(hub(codes.length, (i) => alternates({ [codes[i] ?? '']: `/n/${i}` })));
  expect(brief).toEqual([0, 1, 2, 3].map((i) => `hreflang-invalid /n/${i}`));
});
