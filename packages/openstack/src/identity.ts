import type { CloudConfig, Credentials, UserReference } from './config.ts'

function userOf(user: UserReference, config: CloudConfig) {
  if (user.userId) return { id: user.userId }
  const { userDomain, userDomainId } = user.userDomain || user.userDomainId ? user : config
  return {
    name: user.username,
    domain: userDomainId ? { id: userDomainId } : { name: userDomain || 'Default' },
  }
}

/** The `auth.identity` of a request for a token. */
export function identityOf(credentials: Credentials, config: CloudConfig): object {
  switch (credentials.method) {
    case 'token':
      return { methods: ['token'], token: { id: credentials.token } }
    case 'applicationCredential': {
      const which =
        'id' in credentials
          ? { id: credentials.id }
          : { name: credentials.name, user: userOf(credentials, config) }
      return {
        methods: ['application_credential'],
        application_credential: { ...which, secret: credentials.secret },
      }
    }
    case 'password': {
      const user = userOf(credentials, config)
      const password = { user: { ...user, password: credentials.password } }
      // Authenticator apps show the code in two groups.
      const passcode = credentials.passcode?.replace(/\s/g, '')
      return passcode
        ? { methods: ['password', 'totp'], password, totp: { user: { ...user, passcode } } }
        : { methods: ['password'], password }
    }
  }
}
