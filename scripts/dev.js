import { spawn } from 'node:child_process'
import { join } from 'node:path'

import { callersFolder, ROOT, stopWithNpm, tool } from './lib/command.js'
import { install } from './lib/install.js'

stopWithNpm()
install()

const [node, tsx] = tool('tsx')
const entry = join(ROOT, 'apps/server/src/dev.ts')
const watcher = spawn(node, [tsx, 'watch', '--clear-screen=false', entry, ...process.argv.slice(2)], {
  cwd: callersFolder(),
  stdio: 'inherit',
})
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => watcher.kill(signal))
watcher.on('exit', (code) => process.exit(code ?? 1))
