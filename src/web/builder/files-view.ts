import type { SitemapFile } from '../../sitemap/chunker.ts';
import { attrs, byId, el, onSingleClick } from '../shared/dom.ts';
import { say, sayCount } from './language.ts';

const PREVIEW = { lines: 40, bytes: 8192 };

/** Showing the files again keeps the previews that were open, and the focus. */
export function showFiles(files: readonly SitemapFile[], onSave: (name: string) => void): void {
  const list = byId('files');
  const focused = document.activeElement?.closest('#files, #previews') && document.activeElement.id;
  list.replaceChildren(
    ...files.map((file, index) => {
      const counted = sayCount(index === 0 && files.length > 1 ? 'parts' : 'urls', file.urls);
      const save = attrs(el('button', say('save')), { id: `save-${file.name}` });
      save.ariaLabel = `${say('save')} ${file.name}`;
      save.classList.toggle('primary', files.length === 1);
      onSingleClick(save, () => onSave(file.name));
      return el(
        'li',
        attrs(el('h3', file.name), { translate: 'no' }),
        el('p.hint', `${counted} · ${sayCount('bytes', file.content.length)}`),
        save,
      );
    }),
  );
  byId('previews').replaceChildren(...files.map((file, index) => preview(file, index === 0)));
  if (focused) document.getElementById(focused)?.focus();
}

function preview({ name, content }: SitemapFile, opensFirst: boolean): HTMLElement {
  const id = `preview-${name}`;
  // Streaming holds back a character that the cut has split.
  const start = new TextDecoder().decode(content.subarray(0, PREVIEW.bytes), { stream: true });
  const lines = start.trimEnd().split('\n');
  const isCut = content.length > PREVIEW.bytes || lines.length > PREVIEW.lines;
  const pieces = lines
    .slice(0, PREVIEW.lines)
    .join('\n')
    .split(/(<[^>]*>)/)
    .map((piece, index) => (index % 2 ? el('span.markup', piece) : piece));
  const details = el(
    'details',
    attrs(el('summary', `${say('preview')} ${name}`), { id: `${id}-toggle` }),
    attrs(el('pre', ...pieces, isCut && '\n…'), { id: `${id}-text`, tabindex: 0, translate: 'no' }),
    isCut && el('p.hint', say('previewCut')),
  );
  details.open = document.getElementById(id)?.hasAttribute('open') ?? opensFirst;
  return attrs(details, { id });
}
