/** Runs as a process of its own, so that its memory and its work are not taken for the server's. */
import { startDemoCloud } from '@sextant/demo-cloud'

const [port, instances] = process.argv.slice(2).map(Number)
process.on('disconnect', () => process.exit())
process.send?.((await startDemoCloud({ port, instances })).authUrl)
