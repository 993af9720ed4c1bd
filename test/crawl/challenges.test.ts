import { expect, test } from 'vitest';
import { crawled, failure, job } from '../support/jobs.ts';
import { a, prose, serve } from '../support/server.ts';

const FASTLY = '<script src="/_fs-ch-Ab1/challenge.js"></script>';
const F5 = '<script src="/TSPD/08ab?type=17"></script>';
const CHALLENGES = [
  ['Fastly', '<title>Client Challenge</title><script src="/_fs-ch-Ab1/script.js"></script>'],
  ['Alibaba, by its cookie', '<script>document.cookie = "acw_sc__v2=" + answer()</script>'],
  ['Alibaba, by its tag', '<meta name="aliyun_waf_aa" content="0a"><script>answer()</script>'],
  ['F5, by its variable', '<script>window["bobcmn"] = "1011"</script>'],
  ['F5, by its script', F5],
];

test.each(CHALLENGES)('the challenge of %s is no page, and no shell of an app', async (_, body) => {
  const site = await serve({ '/': { body } });
  const { message } = await failure(job(site.origin).crawl({ retries: 0 }));
  expect(message).toContain('bot challenge');
  // A browser would have asked for the scripts or the icon.
  expect(site.seen.filter(({ url }) => /_fs-ch-|TSPD|favicon/.test(url))).toEqual([]);
});

test("pages that load a vendor's script are listed", async () => {
  const { rows } = await crawled({
    '/': {
      head: `${FASTLY}${F5}<script>window["bobcmn"] = "1"</script>`,
      main: a('/fastly') + a('/f5') + a('/cookies'),
    },
    '/fastly': { head: FASTLY, main: 'We open at nine.' },
    '/f5': { head: F5, main: 'We close at five.' },
    '/cookies': { main: `${prose(1)} We set the cookie "acw_sc__v2". ${a('/')}` },
  });
  expect(rows.map(({ listed }) => listed)).toEqual([true, true, true, true]);
});
