"""What counts as one address, and how many people may share it."""

import ipaddress

# Every limit on an address is worked out from this: a party of 200 on one Wi-Fi, with room to
# spare for its TV and for those who bring a second device.
PEOPLE_PER_ADDRESS = 250


def network_of(host: str, ipv4_bits: int = 32, ipv6_bits: int = 64) -> str:
    """The client's address or, with IPv6, the /64 within which it can pick any it likes."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    address = getattr(address, "ipv4_mapped", None) or address
    bits = ipv4_bits if address.version == 4 else ipv6_bits
    return address.packed[: bits // 8].hex()


def provider_of(host: str) -> str:
    """A block so large that someone with many addresses is likely to have them all in it."""
    return network_of(host, ipv4_bits=16, ipv6_bits=32)
