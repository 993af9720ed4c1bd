/** The page follows the system's theme until the button is pressed. */
export function offerThemes(toggle: HTMLElement): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const other = (): string => ((dataset.theme ? dataset.theme === 'dark' : system.matches) ? 'Light' : 'Dark');
  const label = (): void => {
    toggle.textContent = other();
    toggle.ariaLabel = `${other()} theme`;
  };
  toggle.addEventListener('click', () => {
    dataset.theme = other().toLowerCase();
    label();
  });
  system.addEventListener('change', label);
  label();
  toggle.hidden = false;
}
