"""What a soak counts."""

from collections import Counter

from bot.queue.posts import list_posts


def tally(bot, received):
    """`received` is the texts that the server stored."""
    with bot.database() as db:
        posts = list_posts(db)
        (doubts,) = db.execute("SELECT count(*) FROM events WHERE new_state = 'uncertain'").fetchone()
    copies, states = Counter(received), Counter(post.state for post in posts)
    return {
        "published": len(received),
        "duplicates": len(received) - len(copies),
        "lost": sum(post.state == "posted" and post.message not in copies for post in posts)
        + sum(states[state] for state in ("held", "failed", "dropped", "sending")),
        "uncertain": doubts,
        "left for a person": states["uncertain"],
    }
