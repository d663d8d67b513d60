import { createHash } from 'node:crypto'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, join, relative } from 'node:path'

import { fail, ROOT, runQuietly, say, tool } from './command.js'

const DIST = join(ROOT, 'dist')
const STAMP = '.sha256'
const COMMON_SOURCES = ['package-lock.json', 'tsconfig.base.json', 'scripts/lib/build.js']

export const SERVER_BUNDLE = join(DIST, 'server', 'main.js')

function buildWeb(outDir) {
  return runQuietly([...tool('vite'), 'build', '--outDir', outDir], {
    cwd: join(ROOT, 'apps/web'),
    // Under any other value Vite bundles React's development build.
    env: { NODE_ENV: 'production' },
  })
}

/** Some npm packages call `require` or load native code, so only the workspaces are bundled. */
const externalPackages = {
  name: 'external-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path, kind }) =>
      kind === 'entry-point' || path.startsWith('@sextant/') ? undefined : { external: true },
    )
  },
}

async function buildServer(outdir) {
  const esbuild = await import('esbuild')
  const bundling = esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: ['apps/server/src/main.ts'],
    outdir,
    bundle: true,
    // The demo cloud is imported on demand, and so becomes a chunk that a real deployment never loads.
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    plugins: [externalPackages],
    logLevel: 'warning',
  })
  // esbuild has printed the errors itself.
  return bundling.then(
    () => true,
    () => false,
  )
}

const PARTS = {
  web: {
    label: 'the page',
    sources: ['apps/web', 'packages/resources'],
    make: buildWeb,
  },
  server: { label: 'the server', sources: ['apps/server', 'packages'], make: buildServer },
}

function filesUnder(path) {
  if (basename(path) === 'node_modules' || path.endsWith('.test.ts')) return []
  // An editor's lock file is a link that leads nowhere.
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) return []
  return stats.isDirectory() ? readdirSync(path).flatMap((name) => filesUnder(join(path, name))) : [path]
}

function fingerprint(sources) {
  const hash = createHash('sha256')
  for (const file of sources.flatMap((source) => filesUnder(join(ROOT, source))).sort()) {
    hash.update(`${file.slice(ROOT.length)}\0`).update(readFileSync(file))
  }
  return hash.digest('hex')
}

/** A folder that lasts as long as this process. It is in the checkout, where a bundle finds node_modules. */
function scratchFolder() {
  mkdirSync(DIST, { recursive: true })
  const folder = mkdtempSync(join(DIST, '.scratch-'))
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/**
 * Builds the parts whose sources differ from those of their last build. The last build stays in
 * place until the new one is whole.
 * @param {('web' | 'server')[]} names
 */
export async function build(names = ['web', 'server']) {
  for (const name of names) {
    const { label, sources, make } = PARTS[name]
    const folder = join(DIST, name)
    const stamp = join(folder, STAMP)
    const wanted = fingerprint([...COMMON_SOURCES, ...sources])
    if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) continue

    say(`building ${label}`)
    const scratch = scratchFolder()
    const fresh = join(scratch, name)
    if (!(await make(fresh))) fail(`could not build ${label}.`)
    writeFileSync(join(fresh, STAMP), wanted)
    if (existsSync(folder)) renameSync(folder, join(scratch, 'old'))
    renameSync(fresh, folder)
    rmSync(scratch, { recursive: true })
  }
}

/**
 * Builds, and returns the server bundle of a copy that no later build touches.
 * @param {('web' | 'server')[]} names
 */
export async function buildOwnCopy(names) {
  await build(names)
  const copy = scratchFolder()
  for (const name of Object.keys(PARTS).filter((each) => existsSync(join(DIST, each))))
    cpSync(join(DIST, name), join(copy, name), { recursive: true })
  return join(copy, relative(DIST, SERVER_BUNDLE))
}
