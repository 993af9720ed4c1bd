// The file picker, and what is dropped on the page.
import { byId } from '../shared/dom.ts';

export function listenForPickOrDrop(
  onFile: (file: File, othersDropped: boolean) => void,
  onText: (drop: Event, text: string | undefined) => void,
): void {
  const picker = byId<HTMLInputElement>('file');
  byId('choose').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    if (picker.files?.[0]) onFile(picker.files[0], false);
    // Otherwise choosing the same file again, once it is fixed, would not be a change.
    picker.value = '';
  });
  document.addEventListener('dragover', (event) => {
    if (event.target instanceof HTMLInputElement && !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  document.addEventListener('dragleave', () => document.body.classList.remove('dragging'));
  document.addEventListener('drop', (event) => {
    document.body.classList.remove('dragging');
    const [file, another] = event.dataTransfer?.files ?? [];
    if (file) {
      event.preventDefault();
      onFile(file, another !== undefined);
    } else onText(event, event.dataTransfer?.getData('text/plain'));
  });
  // Text that is dragged from the page itself is no new list.
  document.addEventListener('dragstart', (event) => event.preventDefault());
}
