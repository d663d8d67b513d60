import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'

import { fail, ROOT, runQuietly, say, tool } from './command.js'

const DIST = join(ROOT, 'dist')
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
    entry: 'index.html',
  },
  server: { label: 'the server', sources: ['apps/server', 'packages'], make: buildServer, entry: 'main.js' },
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

/**
 * Builds the parts whose sources differ from those of their last build.
 * @param {('web' | 'server')[]} names
 */
export async function build(names = ['web', 'server']) {
  for (const name of names) {
    const { label, sources, make, entry } = PARTS[name]
    const folder = join(DIST, name)
    const stamp = join(DIST, `${name}.sha256`)
    const wanted = fingerprint([...COMMON_SOURCES, ...sources])
    if (existsSync(join(folder, entry)) && existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted)
      continue

    say(`building ${label}`)
    rmSync(stamp, { force: true })
    rmSync(folder, { recursive: true, force: true })
    if (!(await make(folder))) fail(`could not build ${label}.`)
    writeFileSync(stamp, wanted)
  }
}
