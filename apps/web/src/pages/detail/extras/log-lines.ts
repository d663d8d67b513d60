/* oxlint-disable no-control-regex -- Finding control characters is the point. */

/** A terminal's colours and cursor moves, and any other control character but the tab. */
const CONTROLS = /\u001B\[[\d;?=]*[@-~]|[\u0000-\u0008\u000B-\u001F\u007F]/g

export function linesOf(log: string): string[] {
  const text = log.trimEnd()
  return text ? text.split(/\r*\n|\r/).map((line) => line.replaceAll(CONTROLS, '')) : []
}
