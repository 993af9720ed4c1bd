// All that is known about one URL, in a dialog.

import type { PageSource } from '../../audit/report.ts';
import { grouped } from '../../core/text.ts';
import { pagedList } from '../shared/controls.ts';
import { attrs, button, type Child, el, fill, outLink } from '../shared/dom.ts';
import { changeView, viewValue, watchView } from '../shared/view.ts';
import { type Address, type Audit, addressesAt, type OpenAddress, type PageView, trailTo } from './audit.ts';
import { faultSections } from './detail-faults.ts';
import { reasonInWords, sitemapAnswer, termsIn } from './explain.ts';
import { toneOf } from './facets.ts';
import { addressButton, addressList, milliseconds, section } from './parts.ts';

const SOURCES: Readonly<Record<PageSource, string>> = {
  start: 'The crawl started here.',
  sitemap: "The site's sitemap names it. No followed link leads here from the start page.",
  production: 'Production has this address. No followed link leads here from the start page.',
  redirects: 'The map of redirects names it. No followed link leads here from the start page.',
  seeds: 'It was given to the crawl. No followed link leads here from the start page.',
};

/** Adds the dialog to the page, and returns the way to open it. */
export function detailView(audit: Audit): OpenAddress {
  const dialog = attrs(el('dialog'), { 'aria-labelledby': 'detail-name' });
  /** How many panels lie behind the open one. */
  let depth = 0;

  function open({ url }: Address): void {
    depth = dialog.open ? depth + 1 : 0;
    changeView({ url });
  }

  function back(): void {
    depth--;
    history.back();
  }

  function show(): void {
    const asked = audit.addressOf(viewValue('url'));
    if (asked === undefined) {
      dialog.close();
      return;
    }
    const address = audit.pageAddressOf(asked);
    const name = attrs(el('h2', address.label), { id: 'detail-name', tabindex: -1 });
    const head = el('header', depth > 0 && button('back', back, 'Back'), name, button('close', close, 'Close'));
    fill(dialog, el('article', head, ...sections(audit, address, open)));
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    name.focus();
  }

  const close = (): void => changeView({ url: '' });
  // The article covers the dialog, so a click on the dialog itself is on its backdrop.
  dialog.addEventListener('click', ({ target }) => target === dialog && close());
  dialog.addEventListener('cancel', close);
  document.body.append(dialog);
  watchView(['url'], show);
  return open;
}

function sections(audit: Audit, address: Address, open: OpenAddress): Child[] {
  const page = audit.pages[address.place];
  return [
    el('div', page?.title && el('p.page-title', page.title), outLink(address.url)),
    page && verdict(page),
    page && facts(page),
    page && section('Is it in the sitemap?', el('p', sitemapAnswer(page, audit.sitemap))),
    ...faultSections(audit, address, open),
    page &&
      section(
        'How it was reached',
        page.source ? el('p.note', SOURCES[page.source]) : trail(trailTo(audit, address), open),
      ),
    page && section('What links to it', inlinks(audit, page, open)),
  ];
}

function verdict({ reason, detail }: PageView): HTMLElement {
  const terms = reason && termsIn(reason, reasonInWords(reason));
  return el<'div'>(
    `div.callout.${toneOf(reason)}`,
    el('b', reason === null ? 'Can be indexed' : `Left out: ${reason}`),
    el('p', reason === null ? 'Nothing on this page keeps it out of a search engine.' : `It ${reasonInWords(reason)}.`),
    detail && el('p.message', detail),
    terms && el('p.note', terms),
  );
}

function facts({ status, depth, responseMs, lastmod }: PageView): HTMLElement {
  const values = {
    Status: status ? String(status) : responseMs === null ? 'not requested' : 'no answer',
    Depth: grouped(depth),
    Response: responseMs === null ? '–' : milliseconds(responseMs),
    Lastmod: lastmod || '–',
  };
  return el('dl.facts', ...Object.entries(values).map(([name, value]) => el('div', el('dt', name), el('dd', value))));
}

function trail(steps: readonly Address[], open: OpenAddress): HTMLElement {
  const step = (address: Address): HTMLLIElement =>
    el('li', address === steps.at(-1) ? el('b', address.label) : addressButton(address, open));
  return el('div.trail', pagedList(steps, 20, step));
}

function inlinks(audit: Audit, page: PageView, open: OpenAddress): HTMLElement {
  const known = addressesAt(audit, page.linkedFrom);
  if (page.inlinks === 0) return el('p.note', 'No page links here.');
  const total = page.inlinks === 1 ? '1 page links here.' : `${grouped(page.inlinks)} pages link here.`;
  const rest = page.inlinks > known.length ? ` These are the first ${known.length}.` : '';
  return el('div', el('p.note', total + rest), addressList(known, open));
}
