"""What each service exports. Every fixture hides SECRET in the items that must stay out."""

import json

import pytest

from tests.importing.running import SECRET

PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
FACEBOOK = "this_profile's_activity_across_facebook"


def facebook(text, title="A Page updated their status."):
    escaped = text.encode().decode("latin-1")
    return {"timestamp": 1767225600, "data": [{"update_timestamp": 1}, {"post": escaped}], "title": title}


def tweet(id_, text, **more):
    return {"tweet": {"id_str": id_, "full_text": text, "created_at": "Thu Jan 01 00:00:00 +0000 2026", **more}}


def ytd(name, records):
    return f"window.YTD.{name}.part0 = {json.dumps(records, indent=2)}"


def toot(content, to=(PUBLIC,), cc=(), **more):
    note = {"type": "Note", "content": content, "to": to, "cc": cc, "published": "2026-01-01T00:00:00+00:00", **more}
    return {"type": "Create", "object": note}


def skeet(text, **more):
    return {"value": {"$type": "app.bsky.feed.post", "text": text, "createdAt": "2026-01-01T00:00:00+00:00", **more}}


def reddit(title, selftext="", **more):
    return {"title": title, "selftext": selftext, "subreddit": "a", "created_utc": 1767225600.0, **more}


LONG = "A long post goes on. " * 20 + "The end."
EXPORTS = {
    "facebook": (
        {
            f"{FACEBOOK}/posts/profile_posts_10.json": facebook("alone in its file"),
            f"{FACEBOOK}/posts/profile_posts_2.json": [
                facebook("voilà"),
                facebook("phew 😅"),
                facebook(SECRET, "A Page shared a post."),
                {"timestamp": 5, "attachments": []},
            ],
            f"{FACEBOOK}/posts/edits_you_made_to_posts.json": [{"text": SECRET}],
            f"{FACEBOOK}/messages/inbox/a/files/letter.txt": SECRET,
        },
        ["voilà", "phew 😅", "alone in its file"],
    ),
    "x": (
        {
            "data/tweets.js": ytd(
                "tweets",
                [
                    tweet("1", "fish &amp; chips t.co/p", entities={"media": [{"url": "t.co/p"}]}),
                    tweet("2", "see t.co/a", entities={"urls": [{"url": "t.co/a", "expanded_url": "a.example/b"}]}),
                    tweet("3", SECRET),
                    tweet("4", f"RT @a: {SECRET}"),
                    tweet("5", SECRET, in_reply_to_status_id="1"),
                    tweet("6", SECRET, edit_info={"initial": {"editTweetIds": ["6", "7"]}}),
                    tweet("8", SECRET),
                ],
            ),
            "data/tweets-part1.js": ytd("tweets", [tweet("9", f"{LONG[:270]}… https://t.co/n")]),
            "data/note-tweet.js": ytd(
                "note_tweet", [{"noteTweet": {"core": {"text": text}}} for text in (LONG, SECRET)]
            ),
            "data/twitter-circle-tweet.js": ytd("twitter_circle_tweet", [tweet("3", SECRET)]),
            "data/deleted-tweets.js": ytd("deleted_tweets", [tweet("8", SECRET)]),
            "data/README.txt": SECRET,
        },
        [LONG, "fish & chips", "see a.example/b"],
    ),
    "mastodon": (
        {
            "outbox.json": {
                "orderedItems": [
                    toot('<p>a &lt;b&gt;<br />c</p><p><a><span class="invisible">https://</span>d.example</a></p>'),
                    toot('<p class="quote-inline">RE: <a>link</a></p><p>unlisted</p>', to=["f"], cc=[PUBLIC]),
                    toot(SECRET, to=["followers"]),
                    toot(SECRET, to=[f"https://a.example/?{PUBLIC}"]),
                    toot(SECRET, inReplyTo="https://a.example/1"),
                    {"type": "Announce", "object": toot(SECRET)["object"]},
                ]
            },
            "notes.json": [SECRET],
        },
        ["a <b>\nc\n\nhttps://d.example", "unlisted"],
    ),
}


@pytest.mark.parametrize("service", EXPORTS)
@pytest.mark.parametrize("zipped", [True, False])
def test_an_export_gives_its_public_posts_and_nothing_else(bot, service, zipped):
    members, expected = EXPORTS[service]
    for name, content in members.items():
        bot.file(f"export/{name}", content)
    bot.run("import", bot.zip("export.zip", members) if zipped else bot.folder / "export")
    assert bot.texts == expected
    assert {(post["source"], post["time"]) for post in bot.posts} == {
        ("export.zip" if zipped else "export", "2026-01-01T00:00:00+00:00")
    }


def test_tweets_js_alone_is_still_checked_against_the_circle_beside_it(bot):
    bot.file("twitter-circle-tweet.js", ytd("twitter_circle_tweet", [tweet("2", SECRET)]))
    content = ytd("tweets", [tweet("1", "open"), tweet("2", SECRET)])
    assert bot.imported("tweets.js", content) == ["open"]
    bot.file("twitter-circle-tweet.js", "window.YTD.twitter_circle_tweet.part0 = [{")
    assert "twitter-circle-tweet.js" in bot.run("import", bot.folder / "tweets.js", status=1).stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deleted-tweets.js", ytd("deleted_tweets", [tweet("1", SECRET)])),
        ("renamed.txt", ytd("twitter_circle_tweet", [tweet("1", SECRET)])),
        ("trash.json", {"trash_v2": [facebook(SECRET)]}),
        (
            "message_1.json",
            {"participants": [], "messages": [{"content": SECRET}], "title": f"{SECRET} and me and you"},
        ),
        ("inbox.json", {"data": [{"message": SECRET, "from": {}, "to": {"data": []}}]}),
    ],
)
def test_an_exports_private_file_is_refused_even_when_named(bot, name, content):
    bot.refusal(name, content)


def test_an_export_in_html_says_to_ask_for_json(bot):
    members = {f"{FACEBOOK}/posts/profile_posts_1.html": "<p>", "notes.txt": SECRET}
    assert "JSON as the format" in bot.refusal_of(bot.zip("a.zip", members))


def status(content, visibility="public", **more):
    return {"content": content, "visibility": visibility, "account": {}, "created_at": "2026-01-01", **more}


@pytest.mark.parametrize(
    "content",
    [
        {"records": [skeet("a & b\n\nc"), skeet(SECRET, reply={"root": {}}), skeet("")]},
        {
            "feed": [
                {"post": {"record": skeet("a & b\n\nc")["value"]}},
                {"post": {"record": skeet(SECRET)["value"]}, "reason": {"$type": "app.bsky.feed.defs#reasonRepost"}},
            ]
        },
        [status("<p>a &amp; b</p><p>c</p>"), status(SECRET, "private"), status(SECRET, reblog={})],
        [
            reddit("a &amp; b", "&amp;#x200B;\n\nc"),
            reddit(SECRET, "[removed]"),
            reddit(SECRET, removed_by_category="moderator"),
            reddit(SECRET, subreddit_type="private"),
            reddit(SECRET, crosspost_parent="t3_a"),
            {"subreddit": "a", "body": SECRET},
        ],
        {"kind": "Listing", "data": {"children": [{"kind": "t3", "data": reddit("a & b", "c")}]}},
        {
            "posts": {
                "data": [
                    {
                        "message": "a & b\n\nc",
                        "story": "A Page is feeling very fine.",
                        "privacy": {"value": "EVERYONE"},
                    },
                    {"message": SECRET, "privacy": {"value": "ALL_FRIENDS"}},
                    {"story": "A Page updated their cover photo."},
                ]
            }
        },
    ],
)
def test_dumps_of_an_api_give_public_posts_only(bot, content):
    assert bot.imported("a.json", content) == ["a & b\n\nc"]
