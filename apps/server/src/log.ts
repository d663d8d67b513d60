import { destination, levels, type Logger, pino, stdTimeFunctions } from 'pino'

import { StartError } from './options.ts'

export function createLog(usual: 'info' | 'warn'): Logger {
  const level = process.env.SEXTANT_LOG_LEVEL?.trim().toLowerCase() || usual
  if (level !== 'silent' && !(level in levels.values))
    throw new StartError('SEXTANT_LOG_LEVEL must be debug, info, warn, error or silent.')
  const formatters = { level: (label: string) => ({ level: label }) }
  return pino({ level, base: undefined, timestamp: stdTimeFunctions.isoTime, formatters }, destination(2))
}
