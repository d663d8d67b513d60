import type { Context, Viewer } from '@sextant/engine'
import type { scopedRoutes } from '@sextant/resources'

import type { Call, Reply } from './mount.ts'

export type Routes = typeof scopedRoutes

export interface Admitted {
  viewer: Viewer
  ctx: Context
}

export type Handlers = {
  [Name in keyof Routes]: (
    call: Call<Routes[Name]>,
    admitted: Admitted,
  ) => Reply<Routes[Name]> | Promise<Reply<Routes[Name]>>
}
