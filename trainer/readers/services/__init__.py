"""The services whose records need more than a text field read: they mark, escape or nest their posts."""

from trainer.readers.services import bluesky, facebook, mastodon, reddit, twitter

SERVICES = (
    facebook.SERVICE,
    twitter.SERVICE,
    mastodon.SERVICE,
    bluesky.SERVICE,
    reddit.SERVICE,
)
