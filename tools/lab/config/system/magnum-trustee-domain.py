# Appended to magnum.common.keystone. Magnum signs in to Keystone for this id at every policy check
# and every query, although it never changes.
# ruff: noqa: F821
_ask_keystone = KeystoneClientV3.trustee_domain_id.fget
_known_id = None


def _trustee_domain_id(client: KeystoneClientV3) -> str:
    global _known_id
    _known_id = _known_id or _ask_keystone(client)
    return _known_id


KeystoneClientV3.trustee_domain_id = property(_trustee_domain_id)
