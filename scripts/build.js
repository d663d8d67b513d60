import { build } from './lib/build.js'
import { install } from './lib/install.js'

install()
await build()
