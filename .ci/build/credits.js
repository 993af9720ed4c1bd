import { readdirSync, readFileSync } from 'node:fs';

/** The licences of the packages among the inputs of a bundle, as comments. */
export function creditsFor(inputs) {
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `/* ${name} ${version}, ${license} licence\n${file ? readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r', '') : ''}*/\n`;
  });
  return notices.join('');
}
