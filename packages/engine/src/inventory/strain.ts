/** Whether this process is so busy that polls should give way to the requests that people wait for. */
import { performance } from 'node:perf_hooks'

const SAMPLE_MS = 200
/** The share of the time that the event loop may be at work. */
const BUSY = 0.5

export const strain = { isHigh: false }

/** Keeps `strain` up to date until the result is called. */
export function followStrain(): () => void {
  let last = performance.eventLoopUtilization()
  const timer = setInterval(() => {
    strain.isHigh = performance.eventLoopUtilization(last).utilization > BUSY
    last = performance.eventLoopUtilization()
  }, SAMPLE_MS).unref()
  return () => {
    clearInterval(timer)
    strain.isHigh = false
  }
}
