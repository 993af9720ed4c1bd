export interface Trap {
  /** What the endless space is, as the end of the sentence "This URL is part of …". */
  readonly what: string;
  /** An `--exclude` pattern that covers it. */
  readonly pattern: string;
}
