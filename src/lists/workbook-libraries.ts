// The build replaces this module with a bundle of what it names, so that users need not install these packages, which take 6 MB.
export { unzipSync, ZipPassThrough, zipSync } from 'fflate';
export { default as readSheets } from 'read-excel-file/universal';
