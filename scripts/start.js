import { pathToFileURL } from 'node:url'

import { build, SERVER_BUNDLE } from './lib/build.js'
import { callersFolder, stopWithNpm } from './lib/command.js'
import { install } from './lib/install.js'

stopWithNpm()
install()
await build()

// The server runs in this process, so it gets the flags and the signals, and sets the exit code.
process.chdir(callersFolder())
await import(pathToFileURL(SERVER_BUNDLE).href)
