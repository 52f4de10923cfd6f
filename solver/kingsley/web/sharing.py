"""This module has the address on which other devices are served."""

import socket
from ipaddress import IPv4Address

from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.words import quoted

LOOPBACK = "127.0.0.1"
_ELSEWHERE = "192.0.2.1", 9  # Set aside for examples.


def address_to_share(given: str) -> str:
    """Check the address that was given or, without one, find this machine's in the local network."""
    try:
        address = IPv4Address(given or _outward_address())
    except ValueError:
        raise InputError(
            tr("--share takes an IPv4 address of this machine, such as 192.168.1.20, not {text}", text=quoted(given))
        ) from None
    if address.is_unspecified or address.is_multicast or str(address) == LOOPBACK:
        raise InputError(tr("no other device can open {address}: give --share without an address", address=address))
    if not (given or address.is_private):
        raise InputError(
            tr(
                "{address} is not in a local network: if you mean to share there, name it after --share",
                address=address,
            )
        )
    return str(address)


def _outward_address() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ELSEWHERE)  # This only looks up a route. Nothing is sent.
        except OSError:
            raise InputError(tr("this machine seems to be in no network: give its address after --share")) from None
        return probe.getsockname()[0]
