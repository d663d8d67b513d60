const collator = new Intl.Collator('en', { numeric: true })

/** Drivers tell a version with or without its v. */
export function compareVersions(a: string, b: string): number {
  return collator.compare(a.replace(/^v/, ''), b.replace(/^v/, ''))
}
