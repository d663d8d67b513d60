import { onDemand, onFirstInput } from '../util/on-demand.ts'

/** What the shell opens over a page. */
export const overlays = onDemand(() => import('./overlay-parts.ts'))
onFirstInput(overlays.load)
