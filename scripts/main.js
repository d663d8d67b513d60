// Every npm script that must work in a fresh clone starts here. Only this file is parsed before the
// version is checked, so it keeps to syntax that Node 12 reads.
import { readFileSync } from 'fs'

const { engines } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'))
const oldest = engines.node.replace('>=', '')

if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
  process.stderr.write(`sextant: Node ${oldest} or newer is needed, and this is ${process.versions.node}.\n`)
  process.exit(1)
}

// Taking the command's name out leaves its flags where a program expects them.
const [command] = process.argv.splice(2, 1)
void import(`./${command}.js`)
