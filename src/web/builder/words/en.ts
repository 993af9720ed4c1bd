import { ENGLISH, type MessageCode } from '../../../sitemap/message.ts';

/** The command's words after "line 3:" stand alone on the page. A field's name keeps its small letter. */
function asSentence(wording: string): string {
  const begun = wording.replace(/^[a-z](?!\w* \{value\})/, (letter) => letter.toUpperCase());
  return /(?:\.|\{lines\}|\{english\})$/.test(begun) ? begun : `${begun}.`;
}

const MESSAGES = Object.fromEntries(
  Object.entries(ENGLISH).map(([code, wording]) => [code, asSentence(wording)]),
) as Record<MessageCode, string>;

/** `{name}` is a blank, `{@id}` is a link to a control, and `|` parts the singular from the plural. */
export const en = {
  title: 'Turn a list of URLs into sitemaps',
  lead: 'Everything happens on this device. The page uses no network, so your list goes nowhere.',
  language: 'Language',

  list: 'Your list',
  listHint: 'Paste one URL a line, or drop a file: text, CSV, Excel, JSON Lines, a sitemap or a feed, gzipped or not.',
  choose: 'Open a file',
  clear: 'Clear',
  undo: 'Bring back the last list',
  listKept: 'The file was not opened, and your list is as it was.',
  pasted: 'Pasted list',
  heldPaste: 'It is too long to edit here, but all of it is used.',
  addMore: 'Paste more here to add to it.',
  heldFile: 'If you change the file, open it again. A paste takes its place.',
  oneFileOnly: 'The page reads one file at a time, so the others were left out.',

  settings: 'Settings',
  settingsHint: 'A row that has its own date, frequency, priority or mobile type keeps it.',
  leaveOut: 'Leave out',
  lastmod: 'Last modified (lastmod)',
  today: 'Today',
  badLastmod: 'Write a date such as 2026-11-01, or choose a date order under More settings.',
  changefreq: 'Frequency (changefreq)',
  always: 'Always',
  hourly: 'Hourly',
  daily: 'Daily',
  weekly: 'Weekly',
  monthly: 'Monthly',
  yearly: 'Yearly',
  never: 'Never',
  priority: 'Priority',
  engine: 'Search engine',
  google: 'Google',
  bing: 'Bing',
  baidu: 'Baidu',
  mobile: 'Mobile type, for Baidu',
  'mobile:plain': 'Tag without a type',
  'mobile:mobile': 'Mobile only (mobile)',
  'mobile:pc,mobile': 'Responsive (pc,mobile)',
  'mobile:htmladapt': 'By device (htmladapt)',
  keepUnicode: 'Keep letters as typed',
  keepUnicodeHint: '/café, not /caf%C3%A9',
  more: 'More settings',
  publicUrl: 'Site address',
  publicUrlHint: 'Completes /paths, and says where the files will be served.',
  badPublicUrl: 'Write an address that starts with https:// or http:// and has no query.',
  domain: 'Verified domain',
  domainHint: 'Admits its subdomains, as Baidu does.',
  badDomain: 'Write a host name such as example.com.',
  dateOrder: 'Date order',
  neverGuess: 'Ignore unclear dates',
  dmy: 'Day/month/year',
  mdy: 'Month/day/year',
  encoding: 'File encoding',
  usualEncoding: 'Default (UTF-8)',
  badSetting: 'Correct {setting} to get the files.',

  files: 'Sitemap files',
  empty: 'Add some URLs, and the files appear here.',
  nothingListed: 'No line can be used',
  listed: '{n} URL listed|{n} URLs listed',
  repeats: '{n} repeat dropped|{n} repeats dropped',
  skippedCount: '{n} line skipped|{n} lines skipped',
  ignoredCount: '{n} cell ignored|{n} cells ignored',
  urls: '{n} URL|{n} URLs',
  parts: 'Index of {n} parts',
  bytes: '{n} byte|{n} bytes',
  save: 'Save',
  saveZip: 'Save all as zip',
  preview: 'Preview',
  previewCut: 'Only the start of the file is shown.',
  nextStep: 'What to do next',
  robots: 'Upload the files to your site, and add this line to its robots.txt:',
  baiduFile:
    'Upload the file to your site. Then sign in to Baidu’s Search Resource Platform (ziyuan.baidu.com), open 普通收录 → sitemap, and submit this address:',
  baiduParts:
    'Baidu does not read index files, so upload the parts to your site. Then sign in to Baidu’s Search Resource Platform (ziyuan.baidu.com), open 普通收录 → sitemap, and submit each address:',
  skipped: 'Skipped lines',
  ignored: 'Ignored cells',
  ignoredHint: 'These URLs are listed, without the value that cannot be read.',
  repeated: 'Repeated lines',
  repeatOf: 'Repeats line {line}.',
  line: 'Line',
  showLine: 'Show line {n} in the list',
  reason: 'Reason',
  previous: 'Back',
  next: 'Next',
  page: 'Page',
  ofPages: 'of {n}',

  ...MESSAGES,
  // The page has its own words only where the command's name a flag, or something else that the page lacks.
  path: '{value} is a path. Fill in {@publicUrl} to say where it lives.',
  badBytes: '{value} has bytes that are not in the file’s encoding. Open the file and choose its {@encoding}.',
  otherOrigin:
    '{value} is not on {origin}, and a sitemap lists one site. To list the other instead, fill in {@publicUrl}.',
  subdomain: '{value} is not on {origin}, and a sitemap lists one origin. For Baidu, {@domain} admits subdomains.',
  otherDomain: '{value} is not on {domain} or a subdomain of it. Change or empty {@domain} to list it.',
  indexPart: '{value} is a part of an index, not a page. Open that file itself.',
  ambiguousDate: 'lastmod {value} is ambiguous. Write it as YYYY-MM-DD, or choose a {@dateOrder}.',
  extensionsDropped: 'Images, videos, news and alternates are not carried over. Entries that had them: {count}.',
  bytesInUrl:
    'Line {line} has bytes that are not valid in the file’s encoding, in the URL {value}. Save the file as UTF-8, or choose its {@encoding}.',
  bytesInHeading:
    'Line {line} has bytes that are not valid in the file’s encoding, in the heading {value} of a column of dates. Save the file as UTF-8, or choose its {@encoding}.',

  fileUnreadable: 'The file cannot be read. It may be a folder, or it may have changed or moved. Open it again.',
  gzipDamaged: 'This gzip file is damaged, incomplete or several joined together. Try unpacking it first.',
  gzipTooLarge: 'This gzip file inflates to over 256 MiB. Unpack it first if it is a real list.',
};

export type Key = keyof typeof en;
export type Words = Readonly<Record<Key, string>>;
