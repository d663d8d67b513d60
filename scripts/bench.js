import { stopWithNpm } from './lib/command.js'
import { install } from './lib/install.js'

stopWithNpm()
install()

// The benchmark runs in this process, so that a signal reaches the code that puts the lab back.
const { register } = await import('tsx/esm/api')
register()
await import('../bench/main.ts')
