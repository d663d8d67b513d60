import { LineCounter, parseDocument, visit, type ErrorCode } from 'yaml'

import { ConfigError } from '../errors.ts'
import { isMapping, normalise, type Mapping } from './settings.ts'

const QUOTE_IT = 'a value that starts with a punctuation mark must be in quotes'

// The parser's own messages quote the source, which may be a password.
const PROBLEMS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'it is indented with a tab; use spaces',
  BAD_INDENT: 'the indentation is uneven, or a bracket is not closed',
  BLOCK_AS_IMPLICIT_KEY: 'the indentation is uneven, or a value with ": " in it needs quotes',
  MULTILINE_IMPLICIT_KEY: 'a key lacks its colon, or the space after it',
  MISSING_CHAR: 'a quote, bracket, comma or colon is missing',
  BAD_DQ_ESCAPE: 'a backslash in double quotes starts an escape; use single quotes',
  BAD_SCALAR_START: QUOTE_IT,
  MULTIPLE_DOCS: 'a second document starts here',
}

/** The entries under `clouds`, by name. JSON is read as the YAML that it is. */
export function parseClouds(file: string, source: string): Map<string, unknown> {
  const lineCounter = new LineCounter()
  const document = parseDocument(source.replace(/\r\n?/g, '\n'), {
    // Scalars stay text, or the password 007 would become 7.
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    // As for the CLI, the last of two equal keys wins.
    uniqueKeys: false,
    logLevel: 'error',
    lineCounter,
  })
  const invalid = (offset: number, problem: string) =>
    new ConfigError(`${file}, line ${lineCounter.linePos(offset).line}: ${problem}`)

  const [error] = document.errors
  if (error) throw invalid(error.pos[0], PROBLEMS[error.code] ?? 'this is not valid YAML')
  // Unquoted, the passwords *abc and !abc are an alias and a tag.
  visit(document, {
    Alias(_key, alias) {
      if (!alias.resolve(document)) throw invalid(alias.range?.[0] ?? 0, `no such anchor; ${QUOTE_IT}`)
    },
    Scalar(_key, scalar) {
      if (scalar.tag?.startsWith('!')) throw invalid(scalar.range?.[0] ?? 0, QUOTE_IT)
    },
  })

  let root: unknown
  try {
    root = document.toJS({ maxAliasCount: 10_000 })
  } catch {
    throw new ConfigError(`${file}: its aliases expand too far, or << merges something that is not a mapping`)
  }
  const top: Mapping = isMapping(root) ? normalise(root, 0) : {}
  const { clouds = {} } = top
  if (!isMapping(clouds)) throw new ConfigError(`${file}: clouds must map each cloud's name to its settings`)
  return new Map(Object.entries(clouds))
}
