"""The address that mail comes from. It is believed only if the server can sign for its domain."""

from plumbing.host_names import host_of, is_public_name


def likeliest_sender(site_url: str, contact: str, login: str) -> str:
    site, contacts_domain = host_of(site_url), contact.rpartition("@")[2].lower()
    if contact and f".{site}".endswith(f".{contacts_domain}"):
        return contact
    if "@" in login and is_public_name(login.rpartition("@")[2]):
        return login
    # A service with an API key sends only from an address that was registered with it.
    if is_public_name(site) and not (login and contact):
        return f"yams@{site}"
    return contact or "yams@localhost"
