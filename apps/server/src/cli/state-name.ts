/** Finds the name under which a cloud's state is kept, which need not be the one that the user signs in with. */
import { StartError } from '../options.ts'

export interface Evidence {
  /** The user's entry in clouds.yaml. */
  entry?: string
  /** The server's names for the same Keystone, the likeliest first. */
  served: string[]
  /** The names under which this project has tracked resources. */
  holding: string[]
}

/** What the OpenStack SDK calls a cloud that only variables describe. */
const UNNAMED = 'envvars'

export function stateName({ entry, served, holding }: Evidence): string {
  if (entry && (served.includes(entry) || holding.includes(entry))) return entry
  const shown = holding.filter((name) => served.includes(name))
  const candidates = shown.length > 0 ? shown : holding
  if (candidates.length > 1) {
    throw new StartError(
      `This project has tracked resources under several cloud names: ${candidates.join(', ')}. Choose one with --cloud-name.`,
    )
  }
  return candidates[0] ?? served[0] ?? (entry || UNNAMED)
}
