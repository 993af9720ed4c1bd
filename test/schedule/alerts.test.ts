import { expect, test } from 'vitest';
import { chatTextOf } from '../../src/schedule/chat-text.ts';
import { scratch } from '../support/scratch.ts';
import { hub, robotsMeta, serve } from '../support/server.ts';

test('--alert-on fails the monitor and the command, and everything else still happens', async () => {
  const [site, monitor, folder] = [await serve(hub(20)), await serve({ '*': '' }), scratch()];
  const hooks = ['--ping', `${monitor.origin}/check`, '--webhook', `${monitor.origin}/hook`, '--metrics', 'm.prom'];
  const run = (...flags) => folder.run(['schedule', site.origin, '--once', ...hooks, ...flags]);
  await run('--alert-on', 'warning');
  site.routes['/n/0'] = { title: '' };
  expect([(await run('--alert-on', 'error')).code, monitor.hits('/check/fail')]).toEqual([0, 0]);
  site.routes['/n/1'] = robotsMeta('noindex');
  const { code, stdout } = await run('--alert-on', 'error', '--exec', 'echo done > ran');
  expect([code, monitor.hits('/check/fail'), folder.exists('ran')]).toEqual([3, 1, true]);
  expect(stdout).toContain('lost-page');
  expect(JSON.parse(monitor.seen.at(-1).body)).toMatchObject({
    ok: true,
    passed: false,
    listed: 20,
    alerts: [{ rule: 'lost-page' }],
    text: expect.stringContaining(`\n  ${site.origin}/n/1`),
  });
  expect(folder.read('m.prom')).toMatch(/alerts\{.*severity="error"\} 1\n.*severity="warning"\} 0\n/);
});

test("a site's words become no mention and no link in a chat", () => {
  const message =
    '<!channel> @everyone [a](https://evil.test) www.evil.test mailto:a https://shop.test.evil.test &lt; 10.0.0.1';
  const urls = ['https://shop.test/@here/[a](https://evil.test)?to=<@U1>'];
  const alerts = [{ rule: 'lost-page', severity: 'error', message, count: 1, urls }];
  const text = chatTextOf({ site: 'https://shop.test/', alerts, error: { message } });
  expect(text.match(/\w+:\/\/[^/]*/g)).toEqual(['https://shop.test', 'https://shop.test']);
  expect(text.replace(/https:\/\/shop\.test\/\S*/g, '')).not.toMatch(/\w[.:]\w|&/);
  expect(text).not.toMatch(/[<>@[\]]/);
});
