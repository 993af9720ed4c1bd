/** Nothing can be opened on paper, so every group of findings is open while the page prints. */
export function printOpenGroups(): void {
  let opened: HTMLDetailsElement[] = [];
  addEventListener('beforeprint', () => {
    opened = [...document.querySelectorAll<HTMLDetailsElement>('.groups > details:not([open])')];
    for (const group of opened) {
      group.open = true;
      // A group's body is made on this event, which the browser would send only after printing.
      group.dispatchEvent(new Event('toggle'));
    }
  });
  addEventListener('afterprint', () => {
    for (const group of opened) group.open = false;
  });
}
