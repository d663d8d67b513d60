import { onDemand, onFirstInput } from '../util/on-demand.ts'

/** What opens over the page is a fifth of the script, and no first view needs it. */
export const popups = onDemand(() => import('./popup-parts.ts'))
onFirstInput(popups.load)
