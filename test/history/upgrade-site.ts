// The site that the fixtures of upgrade.test.ts were made from. Its old list has far more URLs than today's.
import { a, prose, type Routes, times } from '../support/server.ts';

const post = (i: number) => ({ title: `Post ${'abcdefghijklmnop'[i]}`, main: prose(i) });

export const UPGRADED: Routes = {
  '/': {
    title: 'Home',
    main: a(
      '/blog/',
      '/login',
      times(4, (i) => `/index.php/post/${i}`),
    ),
  },
  '/login': { title: 'Sign in', main: '<form><input type=password></form>' },
  ...Object.fromEntries(
    times(14, (i) => [
      [
        i ? `/blog/page/${i + 1}/` : '/blog/',
        { title: 'Blog', main: a(`/post/${i}`, i < 13 ? `/blog/page/${i + 2}/` : '/') },
      ],
      [`/post/${i}`, { ...post(i), headers: { 'last-modified': `Wed, ${10 + i} May 2024 10:00:00 GMT` } }],
      [`/index.php/post/${i}`, { ...post(i), footer: 'By another way' }],
    ]).flat(),
  ),
};
